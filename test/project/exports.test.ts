import ts from 'typescript';
import { expect, test } from 'vitest';
import { projectPath, runProgram } from '../support/project.js';

const ENTRIES = ['src/index.ts', 'src/node/index.ts', 'worker/index.ts'];

test('every public export has a doc comment', () => {
  const options = { module: ts.ModuleKind.Preserve, noLib: true, types: [] };
  const paths = ENTRIES.map((entry) => projectPath(entry));
  const program = ts.createProgram(paths, options);
  const checker = program.getTypeChecker();
  const exported = paths.flatMap((path) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))),
  );
  const isDocumented = (symbol) => {
    const declared = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return declared.declarations.some((node) => ts.getJSDocCommentsAndTags(node).length > 0);
  };
  expect(exported.length).toBeGreaterThan(100);
  expect(exported.filter((symbol) => !isDocumented(symbol)).map(({ name }) => name)).toEqual([]);
});

test('no file, export or dependency is unused', async () => {
  const knip = projectPath('node_modules/knip/bin/knip.js');
  const { stdout } = await runProgram(process.execPath, [knip, '--no-config-hints'], { cwd: projectPath() });
  expect(stdout.trim()).toBe('');
});
