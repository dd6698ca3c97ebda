import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { linkReport } from '../../src/crawl/index.js';
import { A, crawlSite, linksTo, onA, runCrawl, siteFetch, typed } from '../support/crawl.js';
import { temporaryFolder } from '../support/folder.js';
import { redirectTo, serve } from '../support/server.js';

const library = {
  '/': linksTo('/shelf', '/a.pdf', '/b.zip', 'http://b.test/'),
  '/shelf': linksTo('/download?id=1', '/books/1'),
  '/books/1': '',
  '/a.pdf': typed('application/pdf'),
  '/b.zip': typed('application/zip'),
  '/download': typed('application/pdf'),
};

test('what is excluded is never fetched', async () => {
  const { asked, skips } = await crawlSite(library, { exclude: [/shelf/g, 'zip$'] });
  expect(asked).toEqual(onA('/', '/a.pdf'));
  expect(skips).toEqual({ [`${A}/shelf`]: 'exclude', [`${A}/b.zip`]: 'exclude', 'http://b.test/': 'scope' });
});

test('only what is included is reported, but other HTML is walked', async () => {
  const { found, pages, asked, skips } = await crawlSite(library, { include: '/books/' });
  expect([found, pages]).toEqual([onA('/books/1'), onA('/books/1')]);
  expect(asked.sort()).toEqual(onA('/', '/shelf', '/books/1', '/download?id=1'));
  expect(skips).toMatchObject({ [`${A}/shelf`]: 'include', [`${A}/a.pdf`]: 'include' });
});

test.each(['pdf', '.PDF', 'application/pdf'])(
  'types %s go by the extension, and then by the media type',
  async (type) => {
    const wanted = await crawlSite(library, { types: type });
    expect([wanted.found, wanted.pages]).toEqual([onA('/a.pdf', '/download?id=1'), onA('/a.pdf', '/download?id=1')]);
    expect(wanted.asked).not.toContain(`${A}/b.zip`);
    const unwanted = await crawlSite(library, { excludeTypes: [type] });
    expect(unwanted.skips).toMatchObject({ [`${A}/a.pdf`]: 'type', [`${A}/download?id=1`]: 'type' });
    expect(unwanted.asked).not.toContain(`${A}/a.pdf`);
  },
);

test('dropParams removes keys, and leaves the bytes of the rest', async () => {
  const routes = { '/': linksTo('/p?sid=1&q=a+b%20c', '/p?q=a+b%20c&utm_source=x', '/p?sid=2') };
  expect((await crawlSite(routes, { depth: 1, dropParams: ['sid', 'utm_*'] })).found).toEqual(
    onA('/p', '/p?q=a+b%20c'),
  );
});

test('a body past maxBytes is left out, with none of its links', async () => {
  const routes = { '/': linksTo('/big'), '/big': linksTo('/p') + 'x'.repeat(2000) };
  expect(await crawlSite(routes, { maxBytes: 1000 })).toMatchObject({
    found: onA('/big'),
    skips: { [`${A}/big`]: 'size' },
  });
});

test('a page event has its path, order, headers and kind', async () => {
  const routes = {
    '/docs/': linksTo('a/b.html', '/feed', '/api'),
    '/docs/a/b.html': '',
    '/feed': typed('application/rss+xml'),
    '/api': typed('application/json'),
  };
  const { ofType } = await crawlSite(routes, { start: `${A}/docs/`, kinds: { 'application/json': 'api' } });
  const pages = ofType('page').sort((a, b) => a.order - b.order);
  expect(pages.map(({ order, path, kind }) => [order, path, kind])).toEqual([
    [0, '', 'page'],
    [1, 'a/b.html', 'page'],
    [2, '/feed', 'feed'],
    [3, '/api', 'api'],
  ]);
  expect(pages[2].headers).toEqual({ 'content-type': 'application/rss+xml' });
});

test.each([
  ['raw', '<h1>Hi</h1><a href=/p>é</a>'],
  ['text', expect.stringMatching(/^Hi\n+é\s*$/)],
  ['markdown', expect.stringMatching(/^# Hi\n\n\[é\]\(http:\/\/a\.test\/p\)\s*$/)],
])('content %s', async (content, expected) => {
  const { ofType, found } = await crawlSite({ '/': '<h1>Hi</h1><a href=/p>é</a>' }, { content, depth: 1 });
  expect([ofType('page')[0].content, found]).toEqual([expected, onA('/p')]);
});

test('rewrites run before parsing, with either form of reference, and an empty one deletes', async () => {
  const rewrite = [
    { pattern: 'go\\((\\w+)\\)', with: '<a href=/$1></a>' },
    { pattern: /to\((\w+)\)/, with: '<a href=/\\1></a>' },
    { pattern: '(?s)<nav>.*?</nav>', with: '' },
  ];
  const { found } = await crawlSite({ '/': `go(a) go(b) to(c) <nav>\n${linksTo('/no')}</nav>` }, { rewrite, depth: 1 });
  expect(found).toEqual(onA('/a', '/b', '/c'));
});

test('a page that is not UTF-8 and does not say so has an issue', async () => {
  const { ofType } = await crawlSite({ '/': typed('text/html', Buffer.from(linksTo('/é'), 'latin1')) }, { depth: 1 });
  expect(ofType('page')[0].issues).toMatchObject([{ code: 'encoding' }]);
});

test('a folder is crawled, and never left', async () => {
  const folder = temporaryFolder({
    'site/index.html': linksTo('a.html', '../secret.html'),
    'site/a.html': '',
    'secret.html': '',
  });
  const { ofType, skips } = await runCrawl({ start: pathToFileURL(`${folder}/site/`), depth: 'all', scope: 'any' });
  expect(ofType('page').map(({ path }) => path)).toEqual(['', 'a.html']);
  expect(Object.values(skips)).toEqual(['scope']);
});

test('a mirror is crawled to any depth, and then serves as a cache for a site that is gone', async () => {
  const site = await serve({
    '/': linksTo('/old', '/a.pdf'),
    '/old': redirectTo('/b.html'),
    '/b.html': linksTo('/c.html'),
    '/c.html': 'C',
    '/a.pdf': typed('application/pdf', 'PDF'),
  });
  const folder = temporaryFolder();
  const live = await runCrawl({ start: site.url, mirror: folder });
  await site.close();
  const cached = await runCrawl({ start: site.url, cache: folder, depth: 'all', delay: 60_000 });
  expect(live.pages).toHaveLength(4);
  expect([cached.pages, cached.errors]).toEqual([live.pages, []]);
  const [host] = readdirSync(folder).filter((name) => name.startsWith('127'));
  expect(readFileSync(join(folder, host, 'a.pdf'), 'utf8')).toBe('PDF');
});

test('a report gives backlinks, and broken links with the pages that hold them', async () => {
  const fetch = siteFetch({
    '/': linksTo('/a', '/gone', '/moved', 'http://b.test/dead', 'http://b.test/'),
    '/a': linksTo('/', '/gone', '/a'),
    '/moved': redirectTo('/gone'),
    'http://b.test/': linksTo('/never'),
  });
  const { urls, broken } = await linkReport({ start: A, fetch, external: true });
  expect(urls.find(({ url }) => url === `${A}/a`)).toEqual({ url: `${A}/a`, status: 200, backlinks: onA('/') });
  expect(broken.map(({ url, status, backlinks }) => [url, status, backlinks])).toEqual([
    [`${A}/gone`, 404, onA('/', '/a')],
    [`${A}/moved`, 404, onA('/')],
    ['http://b.test/dead', 404, onA('/')],
  ]);
  expect(fetch.requests.map(({ url }) => url)).not.toContain('http://b.test/never');
});
