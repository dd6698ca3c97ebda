import { expect, test } from 'vitest';
import { parseJob } from '../../src/crawl/job-text.js';
import { A, crawlSite, linksTo, onA, runCrawl, typed } from '../support/crawl.js';
import { serve } from '../support/server.js';

test('params that a site repeats in its links and headers are in no event, and are still sent', async () => {
  const home = {
    headers: { link: '</b?key=SECRET&page=2>; rel=next' },
    body: linksTo('/a?key=SECRET&x=1', '/a?key=other'),
  };
  const options = { params: { key: 'SECRET' }, next: { header: 'link' }, links: true };
  const { events, asked } = await crawlSite({ '/': home, '/a': '', '/b': '' }, options);
  expect(JSON.stringify(events)).not.toContain('SECRET');
  expect(asked.sort()).toEqual(
    onA('/?key=SECRET', '/a?x=1&key=SECRET', '/a?key=other', '/b?page=2&key=SECRET', '/robots.txt?key=SECRET'),
  );
});

test('a page that refreshes to ever new addresses does not keep a crawl going', async () => {
  let time = 0;
  const { pages, ofType } = await crawlSite(
    { '/': () => `<meta http-equiv=refresh content="60; url=/?t=${++time}">` },
    { depth: 1 },
  );
  expect(pages).toHaveLength(21);
  expect(ofType('page').at(-1).issues).toMatchObject([{ code: 'redirect_loop' }]);
});

test('a sitemap that is cut short, even after another mistake, is an error, and its URLs before the cut are crawled', async () => {
  const sitemap = typed('text/xml', `<urlset><url><loc>${A}/1</loc></url></stray><url><loc>${A}/2`);
  const { pages, errors } = await crawlSite({ '/': '', '/1': '', '/sitemap.xml': sitemap }, { sitemaps: true });
  expect([pages, errors.map(({ url }) => url)]).toEqual([onA('/', '/1'), onA('/sitemap.xml')]);
});

test('a version number at the end of a start URL is a folder', async () => {
  const site = { '/3.11': linksTo('/3.11/a', '/3.12/a'), '/3.11/a': '' };
  const { asked } = await crawlSite(site, { start: `${A}/3.11`, scope: 'prefix' });
  expect(asked).toEqual(onA('/3.11', '/3.11/a'));
});

test("a job's headers, cookies and params are sent as they are written", async () => {
  const { options } = await parseJob('depth: 2\ncookies: { id: 12345678901234567890 }\nparams: { v: [1.10, 007] }');
  expect(options).toEqual({ depth: 2, cookies: { id: '12345678901234567890' }, params: { v: ['1.10', '007'] } });
});

test('a Refresh header is followed', async () => {
  const { pages } = await crawlSite({ '/': { headers: { refresh: '0; url=/next' } }, '/next': '' }, { depth: 1 });
  expect(pages).toEqual(onA('/', '/next'));
});

test.each([
  ['/a', ['text/plain', 'text/html'], 'page'],
  ['/a', 'text/plain, text/html', 'page'],
  ['/a.php', 'html', 'page'],
  ['/a', '*/*', 'page'],
  ['/a.pdf', '', 'document'],
  ['/a', 'image/png; name="a,text/html"', 'image'],
])('%s with the Content-Type %j is of kind %s', async (path, type, kind) => {
  const site = await serve({ [path]: typed(type, linksTo('/b')) });
  const { ofType, found } = await runCrawl({ start: site.url + path });
  expect([ofType('page')[0].kind, found.length]).toEqual([kind, kind === 'page' ? 1 : 0]);
});

test('a number in a job may come from a variable', async () => {
  const text = `maxPages: \${PAGES}\nuserAgent: "7"`;
  expect((await parseJob(text, { variables: { PAGES: '5' } })).options).toEqual({ maxPages: 5, userAgent: '7' });
});
