import { MongoClient } from 'mongodb';
import { createOutput } from 'trawlet/node';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startMongod } from '../../support/mongod.js';
import { describeWith } from '../../support/requirements.js';
import { testOutputContract, writeTable } from './contract.js';

describeWith(['mongod'], 'the MongoDB output', () => {
  let server = null;
  let databases = 0;
  beforeAll(async () => {
    server = await startMongod();
  });
  afterAll(() => server.close());

  const newTarget = () => ({ mongodb: server.url, database: `shop${++databases}` });
  async function using({ database }, use) {
    const client = new MongoClient(server.url);
    return use(client.db(database)).finally(() => client.close());
  }
  const read = (target, table) =>
    using(target, (db) =>
      db
        .collection(table)
        .find({}, { projection: { _id: 0 } })
        .toArray(),
    );

  testOutputContract(newTarget, read);

  test.each([undefined, '_id'])(
    "values keep their types, and a record's own _id is kept, with the key %s",
    async (key) => {
      const target = newTarget();
      const data = { n: 1.5, at: new Date(0), list: [{ $gt: 1, 'a.b': null, _bsontype: 'Code' }], ok: true };
      await writeTable(`${server.url}/${target.database}`, [{ _id: 7, __id: 8, ...data }], { key });
      expect(await read(target, 't')).toEqual([{ __id: 7, ___id: 8, ...data }]);
    },
  );

  test('records that were written before their progress was noted are not doubled; a dropped collection is refilled', async () => {
    const target = newTarget();
    await writeTable(target, [{ n: 1 }]);
    for (const dropped of ['_trawlet_progress', 't']) {
      await using(target, (db) => db.dropCollection(dropped));
      await writeTable(target, [{ n: 1 }, { n: 2 }]);
      expect(await read(target, 't')).toEqual([{ n: 1 }, { n: 2 }]);
    }
  });

  test("a record that a user's own index refuses is an error, and not taken for a replay", async () => {
    const target = newTarget();
    await using(target, (db) => db.collection('t').createIndex({ n: 1 }, { unique: true }));
    await expect(writeTable(target, [{ n: 1 }, { n: 1 }])).rejects.toThrow(/duplicate key/);
  });

  test('a wrong password is an error that does not repeat it', async () => {
    const output = createOutput(`${server.url.replace('//', '//user:secret@')}/shop`);
    const error = await output.open({ id: 'job' }).catch((failure) => failure);
    await output.abort();
    expect(error.message).toMatch(/^Cannot write to MongoDB at 127.0.0.1:\d+: Authentication failed/);
    expect(error.message).not.toContain('secret');
  });

  test('a server that goes away is an ExportError, and the job goes on when it is back', async () => {
    const target = { ...newTarget(), mongodb: `${server.url}/?serverSelectionTimeoutMS=1500` };
    const output = createOutput(target);
    await output.open({ id: 'job' });
    await output.write([{ seq: 0, table: 't', data: { n: 0 } }]);
    await server.kill();
    await expect(output.write([{ seq: 1, table: 't', data: { n: 1 } }])).rejects.toMatchObject({ name: 'ExportError' });
    await output.abort();
    await server.start();
    await writeTable({ ...target, mongodb: server.url }, [{ n: 0 }, { n: 1 }]);
    expect(await read(target, 't')).toEqual([{ n: 0 }, { n: 1 }]);
  });
});

test('a missing driver gets the command that installs it', async () => {
  vi.doMock('mongodb', () => Promise.reject(new Error('Cannot find package')));
  await expect(createOutput('mongodb://127.0.0.1:1/shop').open({ id: 'job' })).rejects.toThrow(/npm install mongodb/);
  vi.doUnmock('mongodb');
});
