import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InvalidOption, MemoryOutput } from 'trawlet';
import { createOutput } from 'trawlet/node';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../support/folder.js';
import { testFullDisk, testOutputContract } from './contract.js';

const newTarget = () => ({ folder: temporaryFolder(), format: 'json' });
const read = ({ folder }, table) => JSON.parse(readFileSync(join(folder, `${table}.json`), 'utf8'));

testOutputContract(newTarget, read);
testFullDisk(newTarget, read);

test('each table has a file inside the folder, whatever its name, and an empty one keeps its header', async () => {
  const folder = temporaryFolder();
  const output = createOutput(join(folder, 'out'));
  await output.open({ id: 'job', tables: { empty: { columns: ['a', 'b'] } } });
  await output.write(['../up', 'Shop', 'shop', 'NUL'].map((table, seq) => ({ seq, table, data: { seq } })));
  await output.close();
  const files = readdirSync(join(folder, 'out')).map((name) => [name, readFileSync(join(folder, 'out', name), 'utf8')]);
  expect(Object.fromEntries(files)).toEqual({
    'empty.csv': '\uFEFFa,b\r\n',
    '_._up.csv': '\uFEFFseq\r\n0\r\n',
    'Shop.csv': '\uFEFFseq\r\n1\r\n',
    'shop_2.csv': '\uFEFFseq\r\n2\r\n',
    'NUL_.csv': '\uFEFFseq\r\n3\r\n',
  });
});

test('an aborted job leaves the earlier files as they were', async () => {
  const folder = temporaryFolder({ 't.csv': 'old' });
  const output = createOutput(folder);
  await output.open({ id: 'job' });
  await output.write([{ seq: 0, table: 't', data: { a: 1 } }]);
  await output.abort();
  expect(readdirSync(folder)).toEqual(['t.csv']);
  expect(readFileSync(join(folder, 't.csv'), 'utf8')).toBe('old');
});

test.each(['postgres://user:secret@db.test/x', 'mongodb://user:secret@db.test', '', { folder: 'x', format: 'xls' }])(
  'the target %j is refused, without its password',
  (target) => {
    expect(() => createOutput(target)).toThrow(InvalidOption);
    expect(() => createOutput(target)).not.toThrow(/secret/);
  },
);

test('the memory output applies keys, and takes any table name', async () => {
  const output = new MemoryOutput();
  await output.open({ id: 'job', tables: { t: { key: 'id' }, none: {} } });
  await output.write([
    { seq: 0, table: 't', data: { id: 1, v: 1 } },
    { seq: 1, table: '__proto__', data: { v: 2 } },
    { seq: 2, table: 't', data: { id: 1, v: 3 } },
  ]);
  expect(Object.entries(output.tables)).toEqual([
    ['t', [{ id: 1, v: 3 }]],
    ['none', []],
    ['__proto__', [{ v: 2 }]],
  ]);
});
