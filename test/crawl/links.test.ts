import { expect, test } from 'vitest';
import { crawl } from '../../src/crawl/index.js';
import { A, crawlSite, linksTo, onA, runCrawl, siteFetch, typed } from '../support/crawl.js';
import { redirectTo, serve } from '../support/server.js';

const chain = { '/': linksTo('/1'), '/1': linksTo('/2', '/'), '/2': linksTo('/3'), '/3': '' };

test.each([
  [0, [], ['/']],
  [undefined, ['/1'], ['/']],
  [2, ['/1', '/2'], ['/', '/1']],
  ['all', ['/1', '/2', '/3'], ['/', '/1', '/2', '/3']],
])('depth %s finds URLs that many links away, and fetches nearer ones', async (depth, found, pages) => {
  const result = await crawlSite(chain, { depth });
  expect(result.found).toEqual(onA(...found));
  expect(result.asked).toEqual(onA(...pages));
  expect(result.done).toEqual({
    type: 'done',
    stats: expect.objectContaining({ found: found.length, pages: pages.length, queued: 0 }),
  });
});

test('links resolve against the first base that has an href, wherever it stands', async () => {
  const bases = '<base target=_top><base href="../shop/"><base href="/no/">';
  for (const body of [bases + linksTo('p?x=1'), linksTo('p?x=1') + bases]) {
    const { found } = await crawlSite({ '/x/y/z.html': body }, { start: `${A}/x/y/z.html`, depth: 1 });
    expect(found).toEqual(onA('/x/shop/p?x=1'));
  }
});

test('links resolve against the address after a redirect', async () => {
  const routes = { '/old': redirectTo('/new/home.html'), '/new/home.html': linksTo('team.html') };
  const { found, ofType } = await crawlSite(routes, { start: `${A}/old`, depth: 1 });
  expect(found).toEqual(onA('/new/team.html'));
  expect(ofType('page')).toMatchObject([{ url: `${A}/new/home.html`, redirects: [{ status: 302, url: `${A}/old` }] }]);
});

test.each([
  ['a link that is no URL costs only itself', linksTo('/a', 'http://[oops', '/b'), ['/a', '/b']],
  ['character references follow the rule for attributes', linksTo('/s?a=1&amp;b=2&copy=3'), ['/s?a=1&b=2&copy=3']],
  ['fragments and other schemes add nothing', linksTo('/p#a', '/p#b', 'mailto:x', 'javascript:y', '#top'), ['/p']],
  ['a space before a fragment belongs to the path', linksTo('/p #a'), ['/p%20']],
  ['frames count as links', '<iframe src=/i></iframe><map><area href=/m></map>', ['/i', '/m']],
  ['a password in a link is dropped', linksTo('http://me:pw@a.test/p', '/p'), ['/p']],
])('%s', async (_, body, paths) => {
  const { found, errors, skips } = await crawlSite({ '/': body }, { depth: 1 });
  expect({ found, errors, skips }).toEqual({ found: onA(...paths), errors: [], skips: {} });
});

test('a query is requested byte for byte', async () => {
  const path = '/f?z=9&a=1%2C2&flag&s=a+b%20c%E9';
  const site = await serve({ '/': linksTo(path), '/f': '' });
  await runCrawl({ start: site.url, depth: 2, robots: false, dropParams: 'sid' });
  expect(site.requests.map((request) => request.path)).toEqual(['/', path]);
});

test.each([{}, { content: 'text' }, { rewrite: [{ pattern: 'link', with: 'x' }] }])(
  "a query is in the page's encoding, and a path in UTF-8 (%o)",
  async (options) => {
    const page = typed('text/html; charset=windows-1252', Buffer.from(linksTo('/é?q=é'), 'latin1'));
    expect((await crawlSite({ '/': page }, { depth: 1, ...options })).found).toEqual(onA('/%C3%A9?q=%E9'));
  },
);

test('assets are taken only when asked for', async () => {
  const routes = { '/': '<img srcset="/i/w_1,h_2/a.png 1x,/b.png 2x"><script src=/s.js></script>' };
  expect((await crawlSite(routes, { depth: 1 })).found).toEqual([]);
  expect((await crawlSite(routes, { depth: 1, assets: true })).found).toEqual(
    onA('/b.png', '/i/w_1,h_2/a.png', '/s.js'),
  );
});

test("with assets, a style sheet's images, fonts and imports count as its links", async () => {
  const css = `@import "b.css"; /* url(no.png) */ a { background: URL( i\\ 1.png ), url('/f.woff?#x'); content: "url(no.png)" }
    b { background: url(data:image/png;base64,${'A'.repeat(5_000_000)}) }`;
  const routes = { '/': '<link rel=stylesheet href=/s/a.css>', '/s/a.css': typed('text/css', css) };
  const { found } = await crawlSite(routes, { depth: 2, assets: true });
  expect(found).toEqual(onA('/s/a.css', '/s/b.css', '/s/i%201.png', '/f.woff?'));
});

test('a meta refresh is followed, and costs no depth', async () => {
  const routes = { '/': `<meta http-equiv=REFRESH content="0 ; URL = '/next?a=1'">`, '/next': linksTo('/p') };
  const { pages, found } = await crawlSite(routes, { depth: 1 });
  expect(pages).toEqual(onA('/', '/next?a=1'));
  expect(found).toEqual(onA('/next?a=1', '/p'));
});

test('XHTML is read as XML, so an empty script tag hides no link', async () => {
  const body =
    '<html xmlns="http://www.w3.org/1999/xhtml"><head><script src="s.js"/></head><body><a href="/p">p</a></body></html>';
  expect((await crawlSite({ '/': typed('application/xhtml+xml', body) }, { depth: 1 })).found).toEqual(onA('/p'));
});

test('a late answer does not change a depth', async () => {
  let release;
  const late = new Promise((resolve) => {
    release = resolve;
  });
  const { ofType } = await crawlSite(
    {
      '/': linksTo('/slow', '/f1'),
      '/f1': () => setTimeout(release, 50) && linksTo('/f2'),
      '/f2': linksTo('/x'),
      '/slow': () => late.then(() => linksTo('/x')),
      '/x': linksTo('/y'),
    },
    { depth: 3 },
  );
  const depths = Object.fromEntries(ofType('found').map(({ url, depth }) => [url.slice(A.length), depth]));
  expect(depths).toEqual({ '/slow': 1, '/f1': 1, '/f2': 2, '/x': 2, '/y': 3 });
});

test('with maxPages 5 the server sees exactly 5 page requests, and the rest are left out with that reason', async () => {
  const paths = Array.from({ length: 30 }, (_, index) => `/p${index}`);
  const site = await serve((_, response) => response.setHeader('content-type', 'text/html').end(linksTo(...paths)));
  const { pages, skips } = await runCrawl({ start: site.url, depth: 'all', maxPages: 5, concurrency: 16 });
  expect(site.requests.filter(({ path }) => path !== '/robots.txt')).toHaveLength(5);
  expect(pages).toHaveLength(5);
  expect(Object.values(skips)).toEqual(Array(26).fill('maxPages'));
});

test('a failed page is an event, and the crawl goes on', async () => {
  const { errors, pages, done } = await crawlSite({ '/': linksTo('/gone', '/ok'), '/ok': '' });
  expect(errors).toMatchObject([{ url: `${A}/gone`, from: `${A}/`, code: 'http_status', status: 404 }]);
  expect(pages).toEqual(onA('/', '/ok'));
  expect(done.failure).toBeUndefined();
});

test('a page with 100,000 links loses none', async () => {
  const body = Array.from({ length: 100_000 }, (_, index) => `<a href=/p${index}></a>`).join('');
  expect(new Set((await crawlSite({ '/': body }, { depth: 1 })).found).size).toBe(100_000);
});

const wide = () => {
  const paths = Array.from({ length: 200 }, (_, index) => `/p${index}`);
  return siteFetch({ '/': linksTo(...paths), ...Object.fromEntries(paths.map((path) => [path, ''])) });
};

test('a slow consumer slows the crawl, and leaving the loop ends it', async () => {
  const fetch = wide();
  for await (const event of crawl({ start: A, depth: 'all', fetch, robots: false })) {
    if (event.type !== 'found') continue;
    await new Promise((resolve) => setTimeout(resolve, 100));
    break;
  }
  expect(fetch.requests.length).toBeLessThanOrEqual(1 + 4);
});

test('a signal ends a crawl that waits on a silent server', async () => {
  const controller = new AbortController();
  const site = await serve(() => controller.abort(new Error('enough')));
  await expect(runCrawl({ start: site.url, signal: controller.signal })).rejects.toThrow('enough');
});
