import { join } from 'node:path';
import Database from 'libsql';
import { ExportError } from 'trawlet';
import { createOutput } from 'trawlet/node';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../support/folder.js';
import { testFullDisk, testOutputContract, writeTable } from './contract.js';

const newTarget = () => join(temporaryFolder(), 'out.sqlite');
const query = (path, sql) => new Database(path).prepare(sql).all();
const read = (path, table) => query(path, `SELECT * FROM "${table}"`);
const types = (path) =>
  query(path, "SELECT name, type FROM pragma_table_info('t')").map(({ name, type }) => `${name} ${type}`);

testOutputContract(newTarget, read);
testFullDisk(newTarget, read);

test('typed columns are added as they appear', async () => {
  const path = newTarget();
  await writeTable(path, [
    { i: 1, late: null },
    { r: 1.5, s: 'x', b: true, j: { a: [1] }, d: new Date(0), late: 7 },
  ]);
  expect(types(path)).toEqual(['i INTEGER', 'late INTEGER', 'r REAL', 's TEXT', 'b BOOLEAN', 'j JSON', 'd TEXT']);
  expect(read(path, 't')[1]).toEqual({
    i: null,
    late: 7,
    r: 1.5,
    s: 'x',
    b: 1,
    j: '{"a":[1]}',
    d: '1970-01-01T00:00:00.000Z',
  });
});

test('a column widens, so that no value is changed to fit it', async () => {
  const path = newTarget();
  const rows = [
    { id: 1, price: 2, code: 'a' },
    { id: '007', price: 2.5, code: 5 },
    { id: 7, price: 3, code: '5' },
  ];
  await writeTable(path, rows.slice(0, 1), { key: 'id' });
  await writeTable(path, rows, { key: 'id' });
  expect(read(path, 't')).toEqual(rows);
  expect(types(path)).toEqual(['id ', 'price REAL', 'code ']);
  expect(query(path, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
});

test('names that differ only in case keep their own columns and tables, from run to run', async () => {
  const path = newTarget();
  await writeTable(path, [{ Price: 1, price: 2 }]);
  await writeTable(path, [{ price_2: 5, price: 4, Price: 3, '': 6, 'a\0b': 7 }], { id: 'second' });
  await writeTable(path, [{ a: 1 }], { table: 'T' });
  await writeTable(path, [{}], { table: 'sqlite_master' });
  expect(read(path, 't')).toEqual([
    { Price: 1, price_2: 2, price_2_2: null, _: null, 'a\uFFFDb': null },
    { Price: 3, price_2: 4, price_2_2: 5, _: 6, 'a\uFFFDb': 7 },
  ]);
  expect(read(path, 'T_2')).toEqual([{ a: 1 }]);
  expect(read(path, 'table_sqlite_master')).toEqual([{ value: null }]);
});

test('another job replaces whole rows by key', async () => {
  const path = newTarget();
  await writeTable(path, [{ id: 1, sale: 5 }, { id: 2 }], { key: 'id' });
  await writeTable(path, [{ id: 1, price: 9 }], { id: 'second', key: 'id' });
  expect(read(path, 't')).toEqual([
    { id: 1, sale: null, price: 9 },
    { id: 2, sale: null, price: null },
  ]);
});

test('a dropped table is filled again', async () => {
  const path = newTarget();
  await writeTable(path, [{ a: 1 }]);
  new Database(path).exec('DROP TABLE t');
  await writeTable(path, [{ a: 1 }]);
  expect(read(path, 't')).toEqual([{ a: 1 }]);
});

test('a key over rows that already repeat it, too many columns, and a file of another kind are each explained', async () => {
  const path = newTarget();
  await writeTable(path, [{ id: 1 }, { id: 1 }]);
  await expect(writeTable(path, [{ id: 2 }], { id: 'second', key: 'id' })).rejects.toThrow(
    /already has rows that share/,
  );
  const wide = Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`c${n}`, n]));
  await expect(writeTable(newTarget(), [wide])).rejects.toThrow(/2000 columns/);
  const notes = join(temporaryFolder({ 'notes.db': 'Not a database. '.repeat(20) }), 'notes.db');
  await expect(createOutput(notes).open({ id: 'job' })).rejects.toThrow(ExportError);
});

test("a user's own table of the same name is left alone", async () => {
  const path = newTarget();
  new Database(path).exec('CREATE TABLE T (price NUMERIC NOT NULL)');
  await expect(writeTable(path, [{ price: 'x' }])).rejects.toThrow(/did not make/);
  expect(types(path)).toEqual(['price NUMERIC']);
});
