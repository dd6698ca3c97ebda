import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { expect, test } from 'vitest';
import { crawl } from '../../src/crawl/index.js';
import { MemoryOutput } from '../../src/export/index.js';
import { openStateFile } from '../../src/node/index.js';
import { A, crawlSite, linksTo, onA, siteFetch } from '../support/crawl.js';
import { temporaryFolder } from '../support/folder.js';
import { redirectTo } from '../support/server.js';

const paths = Array.from({ length: 30 }, (_, index) => `/p${index}`);
const routes = { '/': linksTo(...paths), ...Object.fromEntries(paths.map((path) => [path, `<h1>${path}</h1>`])) };
const tables = { titles: { schema: { each: 'h1', fields: { title: {} } } } };
const newState = () => join(temporaryFolder(), 'deep/crawl.state');

/** Resumes a crawl until it is done, leaving the loop after every few events. */
async function inInstalments(options) {
  const events = [];
  while (events.at(-1)?.type !== 'done') {
    for await (const event of crawl({ start: A, depth: 'all', resume: true, fetch: siteFetch(routes), ...options })) {
      if (events.push(event) % 7 === 0) break;
    }
  }
  return events;
}

test('a crawl that is left and resumed gives each event once', async () => {
  const summary = (events) => events.map(({ type, url }) => `${type} ${url}`).sort();
  const undisturbed = await crawlSite(routes, { tables });
  expect(summary(await inInstalments({ tables, state: newState() }))).toEqual(summary(undisturbed.events));
});

test("a handler's state is saved with exactly the pages that changed it", async () => {
  const handler = async ({ state }) => {
    state.started = (state.started ?? 0) + 1;
    const number = state.started;
    await new Promise((resolve) => setTimeout(resolve, Math.random() * 5));
    return { numbers: { number } };
  };
  const events = await inInstalments({ handler, state: newState(), checkpoint: 2 });
  const numbers = events.flatMap(({ data }) => data?.number ?? []).sort((a, b) => a - b);
  expect(numbers).toEqual(Array.from({ length: 31 }, (_, index) => index + 1));
});

test('a finished crawl fetches nothing again, says that it is done, and fills a new output, dates and all', async () => {
  const dated = { '/': '<time datetime="2020-01-02T03:04:05Z"></time>' };
  const options = {
    state: newState(),
    tables: { t: { schema: { fields: { at: { select: 'time', type: 'datetime' } } } } },
  };
  await crawlSite(dated, options);
  const output = new MemoryOutput();
  const { requests, events } = await crawlSite(dated, { ...options, resume: true, output });
  expect([requests, events.map(({ type }) => type)]).toEqual([[], ['done']]);
  expect(output.tables.t).toEqual([{ at: new Date('2020-01-02T03:04:05Z') }]);
});

test('starting anew over a state file, and resuming with other options, are refused', async () => {
  const state = newState();
  await crawlSite(routes, { state, tables, cookies: { id: 'old-secret' }, headers: { authorization: 'old-secret' } });
  await expect(crawlSite(routes, { state, tables })).rejects.toThrow(/holds a crawl already/);
  await expect(crawlSite(routes, { state, resume: true, depth: 2 })).rejects.toThrow(/"depth", "tables"/);
  const harmless = { cookies: { id: 'new' }, concurrency: 9, delay: 1, checkpoint: 3 };
  expect((await crawlSite(routes, { state, tables, resume: true, ...harmless })).done.stats.records).toBe(30);
  expect(readFileSync(state, 'latin1')).not.toContain('old-secret');
  expect(existsSync(`${state}-lock`)).toBe(false);
});

test('a state file in use is refused, but can be read', async () => {
  const state = newState();
  const store = await openStateFile(state);
  await crawlSite(routes, { store });
  await expect(crawlSite(routes, { state, resume: true })).rejects.toMatchObject({ code: 'state_locked' });
  const reader = await openStateFile(state, { readOnly: true });
  expect(reader.lastSeq).toBe(store.lastSeq);
  reader.close();
  store.close();
});

test('a file that is not a state file is refused, and left as it was', async () => {
  const [text, database] = ['notes.txt', 'shop.db'].map((name) => join(temporaryFolder(), name));
  writeFileSync(text, 'Some notes that are dear to someone.');
  new Database(database).exec('CREATE TABLE products (name)');
  for (const state of [text, database]) {
    const before = readFileSync(state);
    await expect(crawlSite(routes, { state })).rejects.toThrow(/is not a state file|holds no crawl/);
    expect(readFileSync(state)).toEqual(before);
  }
});

test("the site's cookies are kept for a resumed crawl", async () => {
  const fetch = siteFetch({ ...routes, '/': { headers: { 'set-cookie': 'session=1' }, body: routes['/'] } });
  await inInstalments({ state: newState(), fetch });
  expect(new Set(fetch.requests.slice(2).map(({ headers }) => headers.cookie))).toEqual(new Set(['session=1']));
});

test.each(['/robots.txt', '/', '/moved', '/p'])(
  'what an outage at %s has cost is fetched on resuming',
  async (path) => {
    const site = { '/': linksTo('/old'), '/old': redirectTo('/moved'), '/moved': linksTo('/p'), '/p': '' };
    const options = { state: newState(), retries: 0, depth: 3, maxPages: 3 };
    const first = await crawlSite({ ...site, [path]: { status: 500 } }, options);
    const second = await crawlSite(site, { ...options, resume: true });
    expect([...first.pages, ...second.pages].sort()).toEqual(onA('/', '/moved', '/p'));
    expect(second.done).toEqual({ type: 'done', stats: expect.objectContaining({ pages: 3, errors: 0, skipped: 0 }) });
  },
);

test('a state that would not survive a resume is refused', async () => {
  const handler = ({ state }) => void Object.assign(state, { seen: new Set() });
  await expect(crawlSite(routes, { state: newState(), handler })).rejects.toThrow('"seen" is a Set');
});

test('pages lost to a login that ran out are fetched again on resuming with fresh cookies', async () => {
  const guarded =
    (body) =>
    ({ headers }) =>
      headers.cookie === 'id=fresh' ? `<b>me</b>${body}` : redirectTo('/login', 302, { 'set-cookie': 'id=out' });
  const site = {
    '/': `<b>me</b>${linksTo('/1', '/2')}`,
    '/1': guarded(linksTo('/3')),
    '/2': guarded(''),
    '/3': guarded(''),
    '/login': '',
  };
  const options = { state: newState(), expect: 'b', depth: 3 };
  expect((await crawlSite(site, { ...options, cookies: { id: 'stale' } })).done.failure.code).toBe('expect_failed');
  const resumed = await crawlSite(site, { ...options, cookies: { id: 'fresh' }, resume: true });
  expect([resumed.pages, resumed.done.failure]).toEqual([onA('/1', '/2', '/3'), undefined]);
});
