import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { createOutput } from 'trawlet/node';
import { expect, test } from 'vitest';

const replay = fileURLToPath(new URL('replay.js', import.meta.url));

/** Runs a whole job that has one table. */
export async function writeTable(target, rows, { id = 'job', table = 't', key } = {}) {
  const output = createOutput(target);
  await output.open({ id, tables: { [table]: { key } } });
  try {
    await output.write(rows.map((data, seq) => ({ seq, table, data })));
  } catch (error) {
    await output.abort();
    throw error;
  }
  await output.close();
}

/** Runs the replaying program where no file may grow past `blocks` of 512 bytes, which is a full disk to it. */
function replayWithRoom(target, blocks) {
  const script = `ulimit -f ${blocks}; exec "$@"`;
  return spawnSync('sh', ['-c', script, 'sh', process.execPath, replay, JSON.stringify(target)], { encoding: 'utf8' });
}

async function expectReplayedOnce(target, read) {
  const numbers = (length, first) => Array.from({ length }, (_, index) => first + index);
  const numbersIn = async (table) => (await read(target, table)).map(({ n }) => n).sort((a, b) => a - b);
  expect(await numbersIn('plain')).toEqual(numbers(2000, 0));
  expect(await numbersIn('keyed')).toEqual(numbers(300, 1700));
}

/** What every output promises. `read(target, table)` gives a table's rows. */
export function testOutputContract(newTarget, read) {
  test('a replay adds only the records that are new', async () => {
    const target = newTarget();
    await writeTable(target, [{ n: 1 }, { n: 1 }]);
    await writeTable(target, [{ n: 1 }, { n: 1 }, { n: 2 }]);
    expect(await read(target, 't')).toEqual([{ n: 1 }, { n: 1 }, { n: 2 }]);
  });

  test('a key updates in place, and records that lack it all stay', async () => {
    const target = newTarget();
    const row = (a, b, v) => ({ a, b, v });
    await writeTable(target, [row(1, 'x', 1), row(1, 'y', 2), row(1, null, 3), row(1, null, 4), row(1, 'x', 5)], {
      key: ['a', 'b'],
    });
    expect(await read(target, 't')).toEqual([row(1, 'x', 5), row(1, 'y', 2), row(1, null, 3), row(1, null, 4)]);
  });

  test.each([undefined, '$set'])('names from pages stay data, with the key %s', async (key) => {
    const target = newTarget();
    const names = ['$set', 'a.b', '"); DROP TABLE t; --', 'rowid', '_bsontype', 'toBSON', 'constructor', 'größe', '?1'];
    const row = Object.fromEntries(names.map((name) => [name, `$${name}`]));
    await writeTable(target, [row], { key });
    expect((await read(target, 't')).map(Object.entries)).toEqual([Object.entries(row)]);
  });

  test('killed again and again, a job ends with each record once', async () => {
    const target = newTarget();
    for (const steps of [1, 4, 9, 17, 26, 33, 40, 41]) {
      const child = spawn(process.execPath, [replay, JSON.stringify(target)], { stdio: ['ignore', 'pipe', 'inherit'] });
      let seen = 0;
      child.stdout.on('data', (dots) => {
        seen += dots.length;
        if (seen >= steps) child.kill('SIGKILL');
      });
      await once(child, 'close');
    }
    expect(replayWithRoom(target, 'unlimited').status).toBe(0);
    await expectReplayedOnce(target, read);
  });
}

export function testFullDisk(newTarget, read) {
  test('a full disk is an ExportError, and the job can go on once there is room', async () => {
    const target = newTarget();
    const { status, stderr } = replayWithRoom(target, 400);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^ExportError: Cannot write to /)]);
    expect(replayWithRoom(target, 'unlimited').status).toBe(0);
    await expectReplayedOnce(target, read);
  });
}
