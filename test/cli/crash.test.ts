import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import Database from 'libsql';
import { expect, onTestFinished, test } from 'vitest';
import { cliPath, runCommand, startCommand } from '../support/command.js';
import { temporaryFolder } from '../support/folder.js';
import { startMongod } from '../support/mongod.js';
import { describeWith } from '../support/requirements.js';
import { serve } from '../support/server.js';

const PER_LIST = 50;
const JOB = `
next: a.next
checkpoint: 40
concurrency: 8
tables:
  items:
    schema:
      each: li
      fields:
        id: { select: a, type: int }
        url: { select: a, attr: href, type: url, follow: { square: { select: b, type: int } } }`;

const range = (length, first = 0) => Array.from({ length }, (_, index) => first + index);
const pairsOf = (rows) => rows.map(({ id, square }) => [Number(id), Number(square)]).sort(([a], [b]) => a - b);

/** A shop of `size` detail pages behind a paged list. `at(count)` resolves when it has had that many more requests. */
async function setUp(size) {
  let waiting;
  const site = await serve((request, response) => {
    if (waiting && --waiting.left === 0) waiting.resolve();
    const [, kind, digits] = request.url.split('/');
    const number = Number(digits);
    const items = () =>
      range(PER_LIST, number)
        .map((id) => `<li><a href=/item/${id}>${id}</a></li>`)
        .join('');
    const next = number + PER_LIST < size ? `<a class=next href=/list/${number + PER_LIST}></a>` : '';
    response.setHeader('content-type', 'text/html').end(kind === 'list' ? items() + next : `<b>${number ** 2}</b>`);
  });
  const cwd = temporaryFolder({ 'job.yaml': JOB });
  const args = ['crawl', `${site.url}/list/0`, '--job', 'job.yaml', '--state', 'job.state', '--resume', '-q'];
  return {
    cwd,
    args,
    expected: range(size).map((id) => [id, id ** 2]),
    at: (left) =>
      new Promise((resolve) => {
        waiting = { left, resolve };
      }),
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
    sqlite: (name) => new Database(join(cwd, name)).prepare('SELECT id, square FROM items').all(),
  };
}

const ndjson = (lines) =>
  lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function mongoRows(url) {
  const { MongoClient } = await import('mongodb');
  const client = new MongoClient(url);
  return client
    .db()
    .collection('items')
    .find()
    .toArray()
    .finally(() => client.close());
}

async function survivesKills(size, kills, outputs) {
  const job = await setUp(size);
  const args = [
    ...job.args,
    '--table',
    'items',
    '-o',
    'rows.json',
    '--output',
    'csv',
    '--output',
    'shop.sqlite',
    ...outputs,
  ];
  for (let kill = 0; kill < kills; kill++) {
    const { child, result } = startCommand(args, { cwd: job.cwd });
    // Together the killed runs get through most of the job, and none of them through all of it.
    await job.at(1 + Math.floor((Math.random() * 0.6 + 0.3) * (size / kills)));
    child.kill('SIGKILL');
    expect((await result).signal).toBe('SIGKILL');
  }
  expect(await runCommand(args, { cwd: job.cwd })).toMatchObject({ status: 0, stderr: '' });
  const csv = job
    .read('csv/items.csv')
    .trim()
    .split('\r\n')
    .slice(1)
    .map((line) => line.split(','));
  const exported = await runCommand(['export', '--state', 'job.state'], { cwd: job.cwd });
  const tables = [
    csv.map(([id, , square]) => ({ id, square })),
    job.sqlite('shop.sqlite'),
    JSON.parse(job.read('rows.json')),
    ndjson(exported.stdout),
  ];
  for (const rows of tables) expect(pairsOf(rows)).toEqual(job.expected);
  return job;
}

test('a job that is killed and resumed has each record once in files and SQLite', () => survivesKills(500, 3, []));

test('Ctrl-C stops cleanly and prints the command that goes on, and the state can be exported meanwhile', async () => {
  const { args, cwd, at, expected } = await setUp(500);
  const first = args.filter((arg) => arg !== '--resume').concat('--table', 'items');
  const { child, result } = startCommand([...first, '--delay', '100'], { cwd });
  await at(15);
  const [meanwhile, rival] = await Promise.all([
    runCommand(['export', '--state', 'job.state'], { cwd }),
    runCommand(args, { cwd }),
  ]);
  child.kill('SIGINT');
  const stopped = await result;
  expect([rival.status, rival.stderr]).toEqual([1, expect.stringContaining('in use by another crawl')]);
  expect(stopped.lines).toEqual(expect.arrayContaining(meanwhile.lines));
  expect([meanwhile.status, stopped.status]).toEqual([0, 130]);
  expect(stopped.stderr).toBe(`To go on: trawlet ${first.join(' ')} --delay 100 --resume\n`);
  const resumed = await runCommand([...first, '--resume'], { cwd });
  expect(pairsOf(ndjson(stopped.stdout + resumed.stdout))).toEqual(expected);
});

test('a full disk stops the job with a clear error and a state that resumes', async () => {
  const { args, cwd, sqlite, expected } = await setUp(1000);
  const full = [...args, '--output', 'shop.sqlite'];
  // No file may grow past this many blocks.
  const child = spawn('sh', ['-c', 'ulimit -f 600; exec "$@"', 'sh', process.execPath, cliPath, ...full], {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^To go on: .*\nerror: Cannot (use the state file|write to) .*\n$/),
  ]);
  expect((await runCommand(full, { cwd })).status).toBe(0);
  expect(pairsOf(sqlite('shop.sqlite'))).toEqual(expected);
});

test('export writes every kind of output from a state file', async () => {
  const { args, cwd, read, sqlite, expected } = await setUp(50);
  await runCommand(args, { cwd });
  const run = (...flags) => runCommand(['export', '--state', 'job.state', ...flags], { cwd });
  const [csv, missing] = await Promise.all([
    run('-f', 'csv'),
    run('--table', 'none'),
    run('--output', 'out', '--output-format', 'ndjson', '--output', 'out.db'),
  ]);
  expect([csv.lines[0].trim(), csv.lines.length, missing.status]).toEqual(['id,url,square', 51, 2]);
  for (const rows of [ndjson(read('out/items.ndjson')), sqlite('out.db')]) expect(pairsOf(rows)).toEqual(expected);
});

describeWith(['mongod'], 'with MongoDB', () => {
  async function database() {
    const mongod = await startMongod();
    onTestFinished(mongod.close);
    return { mongod, url: `${mongod.url}/shop?serverSelectionTimeoutMS=3000` };
  }

  test('a job over 5,000 pages that is killed 20 times has each record once in every output', {
    timeout: 300_000,
  }, async () => {
    const { url } = await database();
    const { expected } = await survivesKills(5000, 20, ['--output', url]);
    expect(pairsOf(await mongoRows(url))).toEqual(expected);
  });

  test('a database that goes away stops the job with a clear error and a state that resumes', async () => {
    const [{ mongod, url }, { args, cwd, at, expected }] = await Promise.all([database(), setUp(1000)]);
    const { result } = startCommand([...args, '--output', url, '--delay', '10'], { cwd });
    await at(200);
    await mongod.kill();
    expect(await result).toMatchObject({ status: 1, stderr: expect.stringMatching(/error: Cannot write to /) });
    await mongod.start();
    expect((await runCommand([...args, '--output', url], { cwd })).status).toBe(0);
    expect(pairsOf(await mongoRows(url))).toEqual(expected);
  });
});
