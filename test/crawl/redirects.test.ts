import { expect, test } from 'vitest';
import { A, crawlSite, linksTo, onA, runCrawl } from '../support/crawl.js';
import { redirectTo, serve } from '../support/server.js';

test("a start URL's redirect within its site widens the scope, and a warning says that headers stay behind", async () => {
  const routes = {
    '/': redirectTo('http://www.a.test/'),
    'http://www.a.test/': linksTo('/p'),
    'http://www.a.test/p': '',
  };
  const { pages, ofType, requests } = await crawlSite(routes, { headers: { authorization: 'secret' } });
  expect(pages).toEqual(['http://www.a.test/', 'http://www.a.test/p']);
  expect(ofType('warning')).toMatchObject([{ code: 'credentials_left' }]);
  expect(requests.filter(({ url, headers }) => url.includes('www.') && headers.authorization)).toEqual([]);
});

test('a redirect out of scope gets no request', async () => {
  const { requests, ofType } = await crawlSite({ '/': linksTo('/out'), '/out': redirectTo('http://b.test/') });
  expect(requests.filter(({ url }) => url.includes('b.test'))).toEqual([]);
  expect(ofType('skip')).toEqual([
    { type: 'skip', url: `${A}/out`, reason: 'scope', from: `${A}/`, target: 'http://b.test/' },
  ]);
});

test('a start URL that redirects to another site fails the crawl, and says where it went', async () => {
  const { done } = await crawlSite({ '/': redirectTo('http://b.test/') });
  expect(done.failure).toEqual({ code: 'start_failed', message: expect.stringContaining('http://b.test/') });
});

test.each([
  ['site', 'http://one.co.uk/', ['http://blog.one.co.uk/'], ['http://two.co.uk/']],
  ['site', 'http://alice.github.io/', ['https://www.alice.github.io/'], ['http://bob.github.io/']],
  ['site', 'http://192.0.2.1/', ['https://192.0.2.1/x'], ['http://192.0.2.2/', 'http://192.0.2.1:81/']],
  ['host', `${A}/`, ['https://a.test/x'], ['http://a.test:81/', 'http://www.a.test/']],
  ['prefix', `${A}/docs/index.html`, [`${A}/docs/a/b`], [`${A}/docs2/`, `${A}/`]],
  ['prefix', `${A}/docs`, [`${A}/docs/a`, `${A}/docs?x`], [`${A}/docs2`, 'http://b.test/docs/a']],
  ['any', `${A}/`, ['http://b.test/'], ['file:///nowhere/page.html']],
])('scope %s from %s', async (scope, start, inside, outside) => {
  const { found, skips } = await crawlSite(
    { [start]: linksTo(...inside, ...outside) },
    { start, scope, depth: 1, privateHosts: 'allow' },
  );
  expect(found).toEqual(inside);
  expect(skips).toEqual(Object.fromEntries(outside.map((url) => [url, 'scope'])));
});

test.each(['/room', '/in'])('a cookie set by a redirect reaches its target, %s', async (target) => {
  const door = (request, response) => {
    if (request.headers.cookie === 'key=1') response.writeHead(200, { 'content-type': 'text/html' }).end();
    else response.writeHead(request.url === '/in' ? 302 : 403, { 'set-cookie': 'key=1', location: target }).end();
  };
  const site = await serve({ '/in': door, '/room': door });
  const { pages, events } = await runCrawl({ start: `${site.url}/in` });
  expect(pages).toEqual([site.url + target]);
  expect(JSON.stringify(events)).not.toContain('key=1');
});

test('a page that two redirects and a link lead to is read once', async () => {
  const routes = {
    '/': linksTo('/r1', '/r2', '/t'),
    '/r1': redirectTo('/t'),
    '/r2': redirectTo('/t'),
    '/t': '<h1>T</h1>',
  };
  const { asked, pages, rows } = await crawlSite(routes, {
    tables: { t: { schema: { each: 'h1', fields: { name: {} } } } },
  });
  expect(asked.sort()).toEqual(onA('/', '/r1', '/r2', '/t'));
  expect(pages).toEqual(onA('/', '/t'));
  expect(rows('t')).toEqual([{ name: 'T' }]);
});

test('credentials follow neither a redirect nor a link to another origin', async () => {
  const routes = { '/': linksTo('/out', 'http://b.test/linked'), '/out': redirectTo('http://b.test/moved') };
  const secrets = { headers: { authorization: 'secret' }, cookies: { id: 'secret' }, params: { key: 'secret' } };
  const { requests, events } = await crawlSite(routes, { scope: 'any', ...secrets });
  const elsewhere = requests.filter(({ url }) => url.startsWith('http://b.test'));
  expect(elsewhere).toHaveLength(3);
  expect(JSON.stringify([elsewhere, events])).not.toContain('secret');
  expect(requests[1]).toMatchObject({
    url: `${A}/?key=secret`,
    headers: { authorization: 'secret', cookie: 'id=secret' },
  });
});

test('a password in a start URL is sent, and is in no event', async () => {
  const { requests, events } = await crawlSite({ '/': linksTo('/p'), '/p': '' }, { start: 'http://me:secret@a.test/' });
  expect(requests.at(-1).headers.authorization).toBe(`Basic ${btoa('me:secret')}`);
  expect(JSON.stringify(events)).not.toContain('secret');
});

test.each([[['/a']], [['/a', '/b']]])('a redirect loop linked at %j is an error', async (linked) => {
  const { errors } = await crawlSite({ '/': linksTo(...linked), '/a': redirectTo('/b'), '/b': redirectTo('/a') });
  expect(new Set(errors.map(({ code }) => code))).toEqual(new Set(['redirect_loop']));
});

test('a public page leads to no private address, by link, redirect, name or sitemap', async () => {
  const routes = {
    '/': linksTo('http://10.0.0.1/', '/r', 'http://inside.test/'),
    '/r': redirectTo('http://10.0.0.2/'),
    '/robots.txt': 'Sitemap: http://10.0.0.3/sitemap.xml',
  };
  const resolve = async (name) => [name === 'inside.test' ? '10.0.0.4' : '93.184.216.34'];
  const { requests, errors } = await crawlSite(routes, { scope: 'any', sitemaps: true, resolve });
  expect(requests.filter(({ url }) => !url.startsWith(A))).toEqual([]);
  expect(errors.map(({ code }) => code)).toEqual(Array(4).fill('private_address'));
});

test('a redirect costs no share of maxPages', async () => {
  const routes = { '/': linksTo('/r', '/b', '/c'), '/r': redirectTo('/a'), '/a': '', '/b': '', '/c': '' };
  expect((await crawlSite(routes, { maxPages: 3 })).pages).toEqual(onA('/', '/a', '/b'));
});
