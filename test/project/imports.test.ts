import { posix } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { IN_MODULES, IN_STUDIO } from '../../scripts/bundled-libraries.js';
import { projectFiles, readProjectFile } from '../support/project.js';

/** A folder of src/ may import from those before it. The first is src/ itself, less its index. */
const LAYERS = [
  '',
  'dom',
  'html',
  'xml',
  'select',
  'extract',
  'export',
  'http',
  'render',
  'crawl',
  'runtime',
  'node',
  'cli',
];

const { dependencies, peerDependencies } = JSON.parse(readProjectFile('package.json'));
const installed = Object.keys({ ...dependencies, ...peerDependencies });

/** Each import of the files under a folder. A relative one is given as a path from the project's root, after `./`. */
function importsUnder(folder, pattern = /\.tsx?$/) {
  return projectFiles(folder, pattern).flatMap((file) =>
    ts.preProcessFile(readProjectFile(file), true, true).importedFiles.map(({ fileName }) => ({
      file,
      imported: fileName.startsWith('.') ? `./${posix.join(posix.dirname(file), fileName)}` : fileName,
    })),
  );
}

const layerOf = (path) => LAYERS.indexOf(/src\/([\w-]+)\//.exec(path)?.[1] ?? '');

const librariesOf = (imports) => [
  ...new Set(
    imports.flatMap(({ imported }) => /^(?!trawlet\b)(@[\w-]+\/)?\w[\w.-]*(?=\/|$)/.exec(imported)?.[0] ?? []),
  ),
];

const source = importsUnder('src');
const worker = importsUnder('worker');

test('every folder of src/ has its place in the order', () => {
  expect(projectFiles('src', /\.ts$/).filter((file) => layerOf(file) < 0)).toEqual([]);
});

test('imports point one way', () => {
  const own = source.filter(({ file, imported }) => file !== 'src/index.ts' && imported.startsWith('./src/'));
  const upward = ({ file, imported }) => imported === './src/index.js' || layerOf(imported) > layerOf(file);
  expect(own.length).toBeGreaterThan(100);
  expect(own.filter(upward)).toEqual([]);
});

test("only src/node and src/cli use Node's modules", () => {
  const isPortable = (file) => !/^src\/(node|cli)\//.test(file);
  const portable = [...source, ...worker].filter(({ file }) => isPortable(file));
  expect(portable.filter(({ imported }) => imported.startsWith('node:'))).toEqual([]);
  const files = [...projectFiles('src', /\.ts$/), ...projectFiles('worker', /\.tsx?$/)].filter(isPortable);
  expect(files.filter((file) => readProjectFile(file).includes('getBuiltinModule'))).toEqual([]);
});

test('the Worker uses only what the package exports', () => {
  expect(worker.filter(({ imported }) => /^(\.\/(?!worker\/)|#runtime|trawlet\/)/.test(imported))).toEqual([]);
});

test('the built package imports exactly its declared dependencies', () => {
  const built = importsUnder('dist', /(?<!studio)\.c?js$/);
  expect(librariesOf(built).sort()).toEqual(installed.sort());
});

test('each library that is bundled has its licence shipped', () => {
  const studio = worker.filter(({ file }) => file.startsWith('worker/studio/'));
  expect(IN_STUDIO).toEqual(expect.arrayContaining(librariesOf(studio)));
  const notices = readProjectFile('dist/THIRD-PARTY-LICENSES.txt');
  for (const name of [...IN_MODULES, ...IN_STUDIO]) expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
});
