import { expect, test } from 'vitest';
import { bundleAsUser, TARGETS } from '../../scripts/user-bundle.js';
import { temporaryFolder } from '../support/folder.js';
import { projectPath, runProgram, userFolder } from '../support/project.js';

/** Runs a bundle where no package is installed. */
async function outputOf(program, options) {
  const { code, warnings } = await bundleAsUser(program, options);
  expect(warnings).toEqual([]);
  const file = options.format === 'cjs' ? 'app.cjs' : 'app.mjs';
  return (await runProgram(process.execPath, [file], { cwd: temporaryFolder({ [file]: code }) })).stdout.trim();
}

test.each(['workerd', 'browser', 'neutral'])('select alone is under 60 kB gzipped, for %s', async (target) => {
  const { gzipped, files, warnings } = await bundleAsUser("export { select } from 'trawlet'", TARGETS[target]);
  expect(warnings).toEqual([]);
  expect(gzipped).toBeLessThan(60_000);
  expect(files.filter((file) => !/^dist\/(index|chunks\/engine|runtime\/.*\/text-decoder)\.js$/.test(file))).toEqual(
    [],
  );
});

test('select alone, for Node, brings no library but the decoders', async () => {
  const { files, warnings } = await bundleAsUser("export { select } from 'trawlet'", TARGETS.node);
  expect(warnings).toEqual([]);
  expect(files.filter((file) => /node_modules\/(?!@exodus\/bytes)/.test(file))).toEqual([]);
});

test.each(Object.keys(TARGETS))('the whole library bundles with no warning, for %s', async (target) => {
  const { warnings } = await bundleAsUser("export * from 'trawlet'", {
    ...TARGETS[target],
    external: ['libsql', 'mongodb'],
  });
  expect(warnings).toEqual([]);
});

test.each([
  ['select', "(await select('<p><b>x', 'p').toArray())[0].find('b').tag"],
  ['parseHtml', "parseHtml('<b>').find('b').tag"],
  ['createElement', "createElement('b').matches('b') && 'b'"],
])('nodes can be queried when only %s is bundled', async (name, expression) => {
  expect(await outputOf(`import { ${name} } from 'trawlet'; console.log(${expression});`, TARGETS.neutral)).toBe('b');
});

test.each([
  ['node', 'esm'],
  ['node', 'cjs'],
  ['workerd', 'esm'],
])('legacy encodings and JSONPath work in an app bundled for %s as %s', async (target, format) => {
  const program = `
    import { extract, links, parseHtml } from 'trawlet';
    const page = Buffer.from('<meta charset=shift_jis><a href="/?q=\\x93\\xfa">\\x93\\xfa</a>', 'latin1');
    const records = extract('{"a":[{"n":1}]}', { each: '$..a[*]', fields: { n: 'n' } }, { contentType: 'application/json' });
    Promise.all([links(page, { url: 'https://a.test/' }).toArray(), records.toArray()]).then(([[link], [record]]) =>
      console.log(parseHtml(page).getText(), link.url, record.n));`;
  expect(await outputOf(program, { ...TARGETS[target], format })).toBe('日 https://a.test/?q=%93%FA 1');
});

test('reading a UTF-8 page loads no installed library', async () => {
  const listLoaded = `process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')));`;
  const cwd = userFolder({ 'list.cjs': listLoaded, 'utf-8.html': '<p>é', 'legacy.html': '<meta charset=big5><p>a' });
  const command = ['--require', './list.cjs', projectPath('dist/cli.cjs'), 'select', 'p'];
  const loadedFor = async (page) => (await runProgram(process.execPath, [...command, page], { cwd })).stderr;
  expect(await loadedFor('utf-8.html')).not.toContain('node_modules');
  expect(await loadedFor('legacy.html')).toContain('@exodus');
});
