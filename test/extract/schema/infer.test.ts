import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

test('TypeScript infers a record from its schema', () => {
  const { config } = ts.readConfigFile(here('../../../tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, here('../../..'));
  const file = here('record-types.ts');
  const program = ts.createProgram([file], options);
  const source = program.getSourceFile(file);
  const errors = program.getSemanticDiagnostics(source).map(({ start, messageText }) => {
    const { line } = source.getLineAndCharacterOfPosition(start);
    return `${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
  });
  expect(errors).toEqual([]);
});
