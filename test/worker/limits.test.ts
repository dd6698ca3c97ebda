import { beforeEach, expect, test } from 'vitest';
import { startShop } from '../../examples/shop/server.js';
import { redirectTo, serve } from '../support/server.js';
import { eventually, METERED_WORKER, useWorker } from './support/service.js';

const worker = useWorker({ main: METERED_WORKER });

beforeEach(() => worker.json('/meters'));

async function expectWithinLimits() {
  const meters = await worker.json('/meters');
  expect(meters.subrequests).toBeLessThanOrEqual(50);
  expect(meters.connections).toBeLessThanOrEqual(6);
  expect(meters.unattributed).toBe(0);
  return meters;
}

test.for([
  ['one request at a time', { concurrency: 1 }],
  ['the default concurrency', {}],
  ['many fetchers', { concurrency: 64 }],
])(
  'with %s, a crawl writes at most 2 rows per URL and 4 per page, and its stats say how many',
  async ([, options], context) => {
    const shop = await startShop({ products: 400, pageSize: 50, latency: 5 });
    context.onTestFinished(shop.close);
    const tables = { products: { match: '/products/', schema: { fields: { name: 'h1', sku: '.sku' } } } };
    const { stats } = await worker.crawl({ start: shop.url, depth: 'all', tables, ...options });
    const { rowsWritten, subrequests } = await expectWithinLimits();
    expect(stats.records).toBe(400);
    expect(subrequests).toBeGreaterThan(12);
    expect(rowsWritten).toBeLessThanOrEqual(2 * stats.found + 4 * stats.pages);
    expect(Math.abs(stats.rowsWritten / rowsWritten - 1)).toBeLessThan(0.05);
  },
);

test('a crawl that waits between its pages keeps to the same bound', async () => {
  const site = await serve(({ url }, response) => {
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<a href=/${Number(url.slice(1)) + 1}>next</a>`);
  });
  const rowsFor = async (maxPages) =>
    (await worker.crawl({ start: `${site.url}/0`, depth: 'all', delay: 350, maxPages })).stats.rowsWritten;
  // The difference leaves out what every crawl writes once.
  const rows = (await rowsFor(11)) - (await rowsFor(1));
  expect(rows).toBeLessThanOrEqual(10 * (2 + 4));
});

test('redirect chains and retries stay within the budget of an invocation', async () => {
  const site = await serve((request, response, { path }) => {
    const [, chain, hop] = path.split('/');
    if (path === '/') return response.end(Array.from({ length: 12 }, (_, n) => `<a href=/${n}/0>link</a>`).join(''));
    const { status, headers } =
      hop < 15 ? redirectTo(`/${chain}/${Number(hop) + 1}`) : { status: chain < 6 ? 200 : 500 };
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(request.url);
  });
  const { stats } = await worker.crawl({ start: site.url, depth: 2, robots: false, concurrency: 12, retries: 1 });
  expect(stats).toMatchObject({ pages: 7, errors: 6 });
  await expectWithinLimits();
});

test('a page with 100,000 links loses none', async () => {
  const paths = Array.from({ length: 100_000 }, (_, number) => `/articles/${'long-title-'.repeat(8)}${number}`);
  const site = await serve({ '/': paths.map((path) => `<a href=${path}>link</a>`).join('\n') });
  const { of, stats } = await worker.crawl({ start: site.url });
  expect(of('found').map(({ url }) => url.slice(site.url.length))).toEqual(paths);
  expect((await expectWithinLimits()).rowsWritten).toBeLessThanOrEqual(2 * stats.found + 4 * stats.pages);
});

test('a 5 MB record reaches the events, the export and the webhook whole', async () => {
  const text = 'Grüße, "世界" 😀 '.repeat(220_000).trim();
  const site = await serve({ '/': `<p>${text}</p>`, '/hook': 'ok' });
  const options = { start: site.url, tables: { large: { schema: { fields: { text: 'p' } } } } };
  const job = await worker.json('/v1/jobs', { json: { name: 'large', options, webhook: { url: `${site.url}/hook` } } });
  const { id } = await worker.json(`/v1/jobs/${job.id}/run`, { method: 'POST' });
  const [event] = await worker.lines(`/v1/crawls/${id}/events?types=record`);
  const [row] = await worker.json(`/v1/crawls/${id}/export?format=json`);
  await eventually(async () => (await worker.json(`/v1/crawls/${id}`)).webhook?.status).toBe('delivered');
  const [sent] = JSON.parse(site.requests.find(({ path }) => path === '/hook').body).data.records;
  expect(Buffer.byteLength(text)).toBeGreaterThan(5_000_000);
  expect([event.data, row, sent].map((record) => record.text === text)).toEqual([true, true, true]);
  await expectWithinLimits();
});

test('several pages of 7 MB, kept whole, are all stored', async () => {
  const body = `<p>${'世'.repeat(10)}${'x'.repeat(7_000_000)}`;
  const site = await serve((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(body));
  const start = Array.from({ length: 6 }, (_, number) => `${site.url}/${number}`);
  const { of } = await worker.crawl({ start, content: 'raw', concurrency: 6, robots: false });
  expect(of('page').map(({ content }) => content === body)).toEqual(start.map(() => true));
  await expectWithinLimits();
});

test('a webhook with more batches than one invocation may send gets them all', async () => {
  const site = await serve({ '/': '<li>item'.repeat(70), '/hook': 'ok' });
  const options = { start: site.url, tables: { items: { schema: { each: 'li', fields: { text: {} } } } } };
  const webhook = { url: `${site.url}/hook`, batchSize: 1 };
  const job = await worker.json('/v1/jobs', { json: { name: 'many', options, webhook } });
  const { id } = await worker.json(`/v1/jobs/${job.id}/run`, { method: 'POST' });
  await eventually(async () => (await worker.json(`/v1/crawls/${id}`)).webhook).toMatchObject({
    status: 'delivered',
    delivered: 70,
  });
  expect(site.requests.filter(({ path }) => path === '/hook')).toHaveLength(71);
  await expectWithinLimits();
});
