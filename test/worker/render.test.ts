import { fileURLToPath } from 'node:url';
import { Client, crawl } from 'trawlet';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { byId, openShop, PRODUCTS, pageWith, shopJob, TOOLTIPS, tooltipsOf } from '../render/support.js';
import { startDevtools, useDevtools } from '../support/devtools.js';
import { describeWith } from '../support/requirements.js';
import { serve } from '../support/server.js';
import { eventually, useWorker } from './support/service.js';

const main = fileURLToPath(new URL('support/bound-worker.ts', import.meta.url));
const dataOf = (lines) => lines.filter(({ type }) => type === 'record').map(({ data }) => data);

describe('a Worker with no browser', () => {
  const worker = useWorker();

  test('says how to get one, for a page and for a crawl', async () => {
    const { url } = await serve({});
    const refusal = { status: 503, code: 'not_configured', message: expect.stringContaining('BROWSER') };
    expect(await worker.failure(`/v1/page?url=${url}&render=true`)).toEqual(refusal);
    expect(await worker.failure('/v1/crawls', { json: { start: url, render: true } })).toEqual(refusal);
  });

  test('takes no browser from a caller', async () => {
    const site = await serve({});
    const render = { browser: site.url };
    expect(await worker.failure('/v1/page', { json: { url: site.url, render } })).toMatchObject({ status: 400 });
    expect(await worker.failure('/v1/crawls', { json: { start: site.url, render } })).toMatchObject({ status: 400 });
    expect(site.requests).toEqual([]);
  });
});

describeWith(['chromium'], 'a Worker with a browser', () => {
  const vars = {};
  const devtools = useDevtools();
  beforeAll(() => {
    vars.BROWSER_URL = devtools.url;
  });
  const worker = useWorker({ vars, main });
  const meters = async () => (await fetch(`${worker.url}/meters`)).json();

  test('gives the records of the static shop from its twin, a hover field and a "load more" list', async () => {
    const size = { products: 6, pageSize: 2 };
    const [shop, twin] = [await openShop(size), await openShop({ ...size, scripted: true })];
    const extract = async (path, schema) =>
      dataOf(await worker.lines('/v1/extract', { json: { url: twin.url + path, schema, render: true } }));
    expect(await extract('/products', PRODUCTS)).toEqual(await new Client().extract(`${shop.url}/products`, PRODUCTS));
    expect(await extract('/browse', TOOLTIPS)).toEqual(tooltipsOf(twin));
  });

  test("reads the browser's tree on every page route", async () => {
    const code = `p.append(Object.assign(document.createElement('div'), { innerHTML: '<a href=/x>é</a>' })); p.onclick = () => out.append('clicked')`;
    const { url } = await serve({ '/': pageWith(code, '<p id=p></p>') });
    expect(await worker.lines(`/v1/select?url=${url}&render=true&selector=p>div&fields=text`)).toMatchObject([
      { text: 'é' },
      { count: 1 },
    ]);
    expect(await worker.lines(`/v1/links?url=${url}&render=true`)).toMatchObject([{ url: `${url}/x` }, { count: 1 }]);
    const json = { url, part: 'text', select: '#out', render: { actions: [{ click: 'p' }] } };
    expect(await worker.json('/v1/page', { json })).toMatchObject({ data: 'clicked' });
    expect(await worker.failure('/v1/page', { json: { body: '<p>', render: true } })).toMatchObject({ status: 400 });
  });

  test('gets a browser from the binding, ends it afterwards, and passes a refusal on', async () => {
    const own = await startDevtools();
    onTestFinished(own.kill);
    const twin = await openShop({ scripted: true });
    const path = `/v1/page?url=${twin.url}/products&render=true&part=headings`;
    expect((await worker.json(path, { headers: { 'stand-in': own.socketUrl } })).data).toHaveLength(13);
    await eventually(() =>
      fetch(own.url).then(
        () => 'running',
        () => 'ended',
      ),
    ).toBe('ended');
    expect((await worker.failure(path, { headers: { 'stand-in': '' } })).message).toContain('Rate limit exceeded');
  });

  test('a crawl survives a killed browser, within the limits of one invocation', async () => {
    const size = { products: 57, pageSize: 19 };
    const [shop, twin] = [await openShop(size), await openShop({ ...size, scripted: true })];
    await meters();
    const crawling = worker.crawl({ ...shopJob(twin), render: true });
    await eventually(() => twin.requests.length).toBeGreaterThan(30);
    await devtools.restart();
    const { of, events } = await crawling;
    expect(of('error')).toEqual([]);
    const expected = [];
    for await (const event of crawl(shopJob(shop))) expected.push(event);
    expect(dataOf(events)).toHaveLength(57);
    expect(byId(dataOf(events))).toEqual(byId(dataOf(expected)));
    const { subrequests, connections } = await meters();
    expect(subrequests).toBeLessThanOrEqual(50);
    expect(connections).toBeLessThanOrEqual(6);
  });

  test('a page that needs more subrequests than an invocation has fails alone, and says so', async () => {
    const asking = (count) => pageWith(`for (let n = 0; n < ${count}; n++) fetch('/part?' + n)`);
    const site = await serve({ '/few': asking(1), '/many': asking(25), '/too-many': asking(60) });
    const start = ['few', 'many?1', 'many?2', 'too-many', 'many?3'].map((path) => `${site.url}/${path}`);
    const { of } = await worker.crawl({ start, render: true });
    expect(of('page')).toHaveLength(4);
    expect(of('error')).toMatchObject([{ url: `${site.url}/too-many`, code: 'limit_exceeded' }]);
  });
});
