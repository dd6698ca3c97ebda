import { crawl } from 'trawlet';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startShop } from '../../examples/shop/server.js';
import { readLines } from '../../scripts/wrangler.js';
import { closedPort, redirectTo, serve } from '../support/server.js';
import { eventually, gate, useWorker } from './support/service.js';

const worker = useWorker({ vars: { MAX_RUNNING_CRAWLS: 2 } });
const post = { method: 'POST' };
const linksTo = (paths) => paths.map((path) => `<a href="${path}">link</a>`).join('');
const numbered = (count) => Array.from({ length: count }, (_, number) => `/${number}`);
const html = (response, body, headers) =>
  response.writeHead(200, { 'content-type': 'text/html', ...headers }).end(body);

const products = {
  match: '/products(\\?|$)',
  schema: {
    each: '.product',
    fields: {
      name: 'h3',
      price: { select: '.price', type: 'number' },
      url: { select: 'h3 a', attr: 'href', type: 'url', follow: { sku: '.sku' } },
    },
  },
};

let shop;
beforeAll(async () => {
  shop = await startShop({ products: 30 });
});
afterAll(() => shop.close());

describe('a crawl', () => {
  test('finds what the library finds, at the same depths', async () => {
    const options = { start: shop.url, depth: 4 };
    const describeAll = (events) => events.map(({ type, url, depth }) => `${type} ${url} ${depth}`).sort();
    const local = [];
    for await (const event of crawl(options)) local.push(event);
    const { events, status, stats } = await worker.crawl(options);
    expect(describeAll(events)).toEqual(describeAll(local));
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
    expect(status).toBe('done');
    expect(stats).toMatchObject({ pages: local.at(-1).stats.pages, queued: 0, fetchers: 0 });
  });

  test('runs a YAML job with next pages and detail pages', async () => {
    const body = `start: ${shop.url}/products\r\nnext: a.next\r\ntables:\r\n  products: ${JSON.stringify(products)}\r\n`;
    const { id } = await worker.json('/v1/crawls', {
      ...post,
      body: `\uFEFF${body}`,
      headers: { 'content-type': 'application/yaml' },
    });
    await worker.lines(`/v1/crawls/${id}/events?types=done`);
    const rows = await worker.json(`/v1/crawls/${id}/export?format=json`);
    const expected = shop.catalog
      .slice(0, 30)
      .map(({ name, price, path, sku }) => ({ name, price, url: shop.url + path, sku }));
    expect(rows.sort((a, b) => a.sku.localeCompare(b.sku))).toEqual(expected);
  });

  test('fails when its start URL cannot be read', async () => {
    const { status, error, events } = await worker.crawl({ start: await closedPort(), retries: 0 });
    expect([status, error.code, events.at(-1).type]).toEqual(['failed', 'start_failed', 'done']);
  });

  test('retries a page that fails at first', async () => {
    let attempts = 0;
    const site = await serve({
      '/': (_, response) =>
        ++attempts < 2 ? response.writeHead(503, { 'retry-after': '4' }).end() : html(response, 'ok'),
    });
    const { status, of } = await worker.crawl({ start: site.url, robots: false });
    expect([status, of('page').length, attempts]).toEqual(['done', 1, 2]);
    expect(site.requests[1].at - site.requests[0].at).toBeGreaterThanOrEqual(3900);
  });

  test('rewrites pages with linear-time patterns', async () => {
    const site = await serve({ '/': '<a href="/old-1">x</a><a href="/old-2">x</a>' });
    const { of } = await worker.crawl({
      start: site.url,
      rewrite: [{ pattern: 'old-(?<number>\\d)', with: 'new/$1' }],
    });
    expect(of('found').map(({ url }) => url)).toEqual([`${site.url}/new/1`, `${site.url}/new/2`]);
  });
});

describe('over several fetchers', () => {
  test('their number follows the work, up to eight with six requests each', async () => {
    const [many, last] = [gate(), gate()];
    const site = await serve((request, response) => (request.url === '/last' ? last : many).route(request, response));
    const start = ['/last', ...numbered(60)].map((path) => site.url + path);
    const { id } = await worker.json('/v1/crawls', { json: { start, concurrency: 100, robots: false } });
    const load = async () => (await worker.json(`/v1/crawls/${id}`)).stats;
    await eventually(async () => [(await load()).fetchers, site.requests.length]).toEqual([8, 48]);
    many.open();
    await eventually(load).toMatchObject({ pages: 60, fetchers: 1 });
    last.open();
    expect((await worker.lines(`/v1/crawls/${id}/events?types=done`))[0].stats.pages).toBe(61);
  });

  test('a host never has more requests in flight than its concurrency, and maxPages is exact', async () => {
    let inFlight = 0;
    let most = 0;
    const site = await serve((_, response) => {
      most = Math.max(most, ++inFlight);
      setTimeout(() => html(response, linksTo(numbered(400)), void inFlight--), 60);
    });
    const { stats } = await worker.crawl({
      start: site.url,
      depth: 'all',
      concurrency: 14,
      maxPages: 300,
      robots: false,
    });
    expect([site.requests.length, stats.pages]).toEqual([300, 300]);
    // One fetcher has six connections.
    expect(most).toBeGreaterThan(6);
    expect(most).toBeLessThanOrEqual(14);
  });

  test('robots.txt is fetched once and obeyed, and a cookie reaches every request', async () => {
    const site = await serve((request, response) => {
      if (request.url === '/robots.txt') return response.end('User-agent: *\nDisallow: /1');
      if (request.url === '/') return html(response, linksTo(numbered(200)), { 'set-cookie': 'session=s3cret' });
      setTimeout(() => html(response, 'page'), 30);
    });
    const { events } = await worker.crawl({ start: site.url, depth: 2, concurrency: 30 });
    const pages = site.requests.slice(2);
    expect(pages.map(({ path }) => path).sort()).toEqual(
      numbered(200)
        .filter((path) => !path.startsWith('/1'))
        .sort(),
    );
    expect(new Set(pages.map(({ headers }) => headers.cookie))).toEqual(new Set(['session=s3cret']));
    expect(JSON.stringify(events)).not.toContain('s3cret');
  });

  test("a host's delay holds", async () => {
    const site = await serve((_, response) => html(response, linksTo(numbered(60))));
    const before = Date.now();
    await worker.crawl({ start: site.url, depth: 2, delay: 25, concurrency: 20, robots: false });
    // A busy machine can only make a request late.
    expect(site.requests.filter(({ at }, index) => at < before + index * 25)).toEqual([]);
    expect(site.requests).toHaveLength(61);
  });
});

describe('events', () => {
  test('come while the crawl runs, and can be picked up again by seq', async () => {
    const held = gate();
    const site = await serve({ '/': linksTo(['/held']), '/held': held.route });
    const { id } = await worker.json('/v1/crawls', { json: { start: site.url, depth: 2 } });
    const live = readLines(await worker.api(`/v1/crawls/${id}/events`));
    const first = (await live.next()).value;
    await live.return();
    const rest = worker.lines(`/v1/crawls/${id}/events?after=${first.seq}`);
    await held.reached;
    held.open();
    expect([first, ...(await rest)]).toEqual(await worker.lines(`/v1/crawls/${id}/events`));
  });

  test('always end with done, whatever is filtered out or was seen before', async () => {
    const { id } = await worker.crawl({ start: shop.url });
    const types = async (query) => (await worker.lines(`/v1/crawls/${id}/events?${query}`)).map(({ type }) => type);
    expect(await types('types=page')).toEqual(['page', 'done']);
    expect(await types('after=1000')).toEqual(['done']);
  });
});

describe('export', () => {
  const rows = (...cells) => cells.map(([id, name]) => `<li><b>${id}</b><i>${name}</i>`).join('');
  const schema = { each: 'li', fields: { id: { select: 'b', type: 'int' }, name: 'i' } };
  const exported = async (id, query) => (await worker.api(`/v1/crawls/${id}/export?${query}`)).text();

  test('gives CSV, JSON and NDJSON, with the latest record for a key', async () => {
    const site = await serve({ '/': `${rows([1, 'old'], [2, '=1+1'])}<a href=/2>next</a>`, '/2': rows([1, 'a, b']) });
    const { id } = await worker.crawl({ start: site.url, next: 'a', tables: { items: { schema, key: 'id' } } });
    expect(await exported(id, 'format=csv')).toBe('id,name\r\n1,"a, b"\r\n2,\'=1+1\r\n');
    expect(await exported(id, 'table=items')).toBe('{"id":1,"name":"a, b"}\n{"id":2,"name":"=1+1"}\n');
    expect(JSON.parse(await exported(id, 'format=json&history=true')).map(({ name }) => name)).toEqual([
      'old',
      '=1+1',
      'a, b',
    ]);
  });

  test('has tables of pages, URLs and errors, and lists the choices for a wrong name', async () => {
    const site = await serve({ '/': linksTo(['/gone', '/moved']), '/moved': redirectTo('/here'), '/here': 'here' });
    const { id } = await worker.crawl({ start: site.url, depth: 2 });
    const urls = async (query) =>
      JSON.parse(await exported(id, `format=json&${query}`)).map(({ url }) => url.slice(site.url.length));
    expect(await urls('')).toEqual(['/', '/here']);
    expect((await urls('table=urls')).slice(0, 2)).toEqual(['/gone', '/moved']);
    expect(await urls('table=errors')).toEqual(['/gone']);
    expect((await worker.failure(`/v1/crawls/${id}/export?table=nope`)).message).toContain(
      'pages, urls, errors, skipped',
    );
  });
});

describe('control', () => {
  async function heldCrawl() {
    const held = gate(linksTo(['/next']));
    const site = await serve({ '/': held.route, '/next': 'next' });
    const { id } = await worker.json('/v1/crawls', { json: { start: site.url, depth: 2, robots: false } });
    await held.reached;
    return { path: `/v1/crawls/${id}`, id, site, ...held };
  }

  test('a paused crawl keeps what was in flight, starts nothing, and goes on when resumed', async () => {
    const { path, site, open } = await heldCrawl();
    expect((await worker.json(`${path}/pause`, post)).status).toBe('paused');
    open();
    await eventually(() => worker.json(path)).toMatchObject({
      status: 'paused',
      stats: { pages: 1, queued: 1, fetchers: 0 },
    });
    expect(site.requests).toHaveLength(1);
    expect((await worker.json(`${path}/resume`, post)).status).toBe('running');
    expect((await worker.lines(`${path}/events`)).at(-1).stats.pages).toBe(2);
    expect(await worker.failure(`${path}/pause`, post)).toMatchObject({ status: 409 });
  });

  test("a pause also stops a request that is only waiting out its host's delay", async () => {
    const site = await serve({ '/': linksTo(['/next']), '/next': 'next' });
    const { id } = await worker.json('/v1/crawls', {
      json: { start: site.url, depth: 2, robots: false, delay: 14_000 },
    });
    const path = `/v1/crawls/${id}`;
    await eventually(() => worker.json(path)).toMatchObject({ stats: { pages: 1 } });
    await worker.json(`${path}/pause`, post);
    await eventually(() => worker.json(path)).toMatchObject({ stats: { queued: 1, fetchers: 0 } });
    expect(site.requests).toHaveLength(1);
  });

  test('deleting a running crawl ends its download and its followers', async () => {
    const { path, id, site } = await heldCrawl();
    const follower = await worker.api(`${path}/events`);
    expect((await worker.api(path, { method: 'DELETE' })).status).toBe(204);
    expect(JSON.parse(await follower.text())).toMatchObject({ type: 'error', code: 'not_found' });
    expect(await worker.failure(path)).toMatchObject({ status: 404 });
    expect((await worker.json('/v1/crawls')).map((listed) => listed.id)).not.toContain(id);
    await eventually(() => new Promise((resolve) => site.server.getConnections((_, count) => resolve(count)))).toBe(0);
  });

  test('past the cap on running crawls comes a 429, also for a resume', async () => {
    const [first, second] = [await heldCrawl(), await heldCrawl()];
    expect(await worker.failure('/v1/crawls', { json: { start: shop.url } })).toMatchObject({
      status: 429,
      code: 'too_many_crawls',
    });
    await worker.json(`${first.path}/pause`, post);
    const third = await heldCrawl();
    expect(await worker.failure(`${first.path}/resume`, post)).toMatchObject({ status: 429 });
    const listed = await worker.json('/v1/crawls?limit=2');
    expect(listed.map(({ id, stats }) => [id, stats.fetchers])).toEqual([
      [third.id, 1],
      [second.id, 1],
    ]);
    expect(await worker.json(`/v1/crawls?limit=1&before=${second.id}`)).toMatchObject([
      { id: first.id, status: 'paused' },
    ]);
    for (const { path } of [first, second, third]) await worker.api(path, { method: 'DELETE' });
  });
});
