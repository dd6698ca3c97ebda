import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ExportError, InvalidOption } from 'trawlet';
import { exportToFile } from 'trawlet/node';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folder.js';

test('a CSV file gets a column that appears late; a formula stays text and -4 a number', async () => {
  const path = join(temporaryFolder(), 'new', 'a.csv');
  expect(await exportToFile([{ a: '=2*3' }, { a: -4, b: 'x,"y"' }], path)).toBe(2);
  expect(readFileSync(path, 'utf8')).toBe(`\uFEFFa,b\r\n'=2*3,\r\n-4,"x,""y"""\r\n`);
});

test('two passes keep every row of a file that is larger than one read', async () => {
  const path = join(temporaryFolder(), 'a.csv');
  async function* records() {
    for (let n = 0; n < 30_000; n++) yield { n, text: `größe ${n} 😀` };
  }
  await exportToFile(records(), path);
  const expected = Array.from({ length: 30_000 }, (_, n) => `${n},größe ${n} 😀\r\n`).join('');
  expect(readFileSync(path, 'utf8')).toBe(`\uFEFFn,text\r\n${expected}`);
});

test.each(['a.csv', 'a.json'])('when the source fails, %s stays as it was and nothing is left behind', async (name) => {
  const folder = temporaryFolder({ [name]: 'old' });
  const failure = new Error('the download broke');
  async function* records() {
    for (let n = 0; n < 2500; n++) yield { n };
    throw failure;
  }
  await expect(exportToFile(records(), join(folder, name))).rejects.toBe(failure);
  expect(readdirSync(folder)).toEqual([name]);
  expect(readFileSync(join(folder, name), 'utf8')).toBe('old');
});

test('a link is followed, and the file keeps its permissions', async () => {
  const folder = temporaryFolder({ 'real.json': 'old' });
  chmodSync(join(folder, 'real.json'), 0o600);
  symlinkSync('real.json', join(folder, 'link.json'));
  await exportToFile([1], join(folder, 'link.json'));
  expect(JSON.parse(readFileSync(join(folder, 'real.json'), 'utf8'))).toEqual([1]);
  expect(statSync(join(folder, 'real.json')).mode & 0o777).toBe(0o600);
});

test('a path that cannot be written is an ExportError, and an unknown extension is refused', async () => {
  const folder = temporaryFolder({ file: '' });
  await expect(exportToFile([1], join(folder, 'file', 'a.json'))).rejects.toThrow(ExportError);
  await expect(exportToFile([1], folder, { format: 'json' })).rejects.toThrow(ExportError);
  await expect(exportToFile([1], join(folder, 'a.xlsx'))).rejects.toThrow(InvalidOption);
});

test.runIf(existsSync('/dev/full'))('a full device is an ExportError that says so', async () => {
  await expect(exportToFile([{ a: 1 }], '/dev/full', { format: 'csv' })).rejects.toThrow(/no space left/);
});
