import { Client, crawl, parseHtml } from 'trawlet';
import { expect, test } from 'vitest';
import { fakeFetch } from '../support/server.js';
import { TOOLTIPS } from './support.js';

function loaderOf(answer) {
  const requests = [];
  return { requests, load: async (request) => answer(request, requests.push(request)) };
}

test('a loader gets the request with its credentials and actions, and the origin gets none', async () => {
  const fetch = fakeFetch({});
  const loader = loaderOf(() => ({
    document: '<h1>é</h1><a href=next>',
    url: '/moved/',
    headers: { 'set-cookie': 'a=1' },
  }));
  const client = new Client({ fetch, cookies: { id: '7' }, render: { loader, actions: [{ wait: 'h1' }] } });
  const schema = {
    actions: [{ click: 'a' }],
    fields: { title: 'h1', next: { select: 'a', attr: 'href', type: 'url' } },
  };
  expect(await client.extract('http://a.test/#/x', schema)).toEqual([{ title: 'é', next: 'http://a.test/moved/next' }]);
  expect(loader.requests).toMatchObject([
    { url: 'http://a.test/#/x', method: 'GET', headers: { cookie: 'id=7' }, actions: [{ wait: 'h1' }, { click: 'a' }] },
  ]);
  expect(fetch.requests).toEqual([]);
});

test("a loader's failures are tried again, and its statuses and its time count as a fetch's", async () => {
  const fetchWith = (answer, options) =>
    new Client({ render: { loader: loaderOf(answer) }, ...options }).fetch('http://a.test/');
  const flaky = (_, count) => (count === 1 ? Promise.reject(new Error('busy')) : { document: parseHtml('<p>second') });
  expect((await fetchWith(flaky)).text()).toBe('second');
  await expect(fetchWith(flaky, { retries: 0 })).rejects.toMatchObject({ code: 'loader_failed' });
  await expect(fetchWith(() => ({ document: '', status: 404 }))).rejects.toMatchObject({ status: 404 });
  await expect(fetchWith(() => '<p>')).rejects.toMatchObject({ code: 'invalid_loader' });
  let signal;
  const silent = (request) => new Promise(() => ({ signal } = request));
  await expect(fetchWith(silent, { timeout: 20, retries: 0 })).rejects.toMatchObject({ code: 'timeout' });
  expect(signal.aborted).toBe(true);
});

test("a field's actions are refused, since a loader's page is no longer open", async () => {
  const client = new Client({ render: { loader: loaderOf(() => ({ document: '' })) } });
  await expect(client.extract('http://a.test/', TOOLTIPS)).rejects.toThrow(/"loader" cannot/);
});

test('a crawl asks its loader for pages, and for none that robots.txt disallows', async () => {
  const fetch = fakeFetch({ 'http://a.test/robots.txt': 'User-agent: *\nDisallow: /no' });
  const loader = loaderOf(({ url }) => ({ document: `<h1>${url}</h1><a href=/yes></a><a href=/no></a>` }));
  const titles = [];
  const tables = { pages: { schema: { fields: { title: 'h1' } } } };
  for await (const event of crawl({ start: 'http://a.test/', depth: 'all', fetch, render: { loader }, tables })) {
    if (event.type === 'record') titles.push(event.data.title);
  }
  expect(titles).toEqual(['http://a.test/', 'http://a.test/yes']);
  expect(fetch.requests.map(({ url }) => url)).toEqual(['http://a.test/robots.txt']);
});
