import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { A, crawlSite, linksTo, onA, runCrawl, typed } from '../support/crawl.js';
import { closedPort, redirectTo, serve } from '../support/server.js';

const disallow = (path) => typed('text/plain', `User-agent: *\nDisallow: ${path}`);

test('robots.txt is obeyed unless that is switched off', async () => {
  const routes = { '/robots.txt': disallow('/*?'), '/': linksTo('/list', '/list?p=2'), '/list': '' };
  const polite = await crawlSite(routes);
  expect(polite.asked).toEqual(onA('/', '/list'));
  expect(polite.skips).toEqual({ [`${A}/list?p=2`]: 'robots' });
  expect((await crawlSite(routes, { robots: false })).requests).toHaveLength(3);
});

test('a robots.txt that answers 503 allows nothing, and the crawl says why', async () => {
  const { asked, ofType, done } = await crawlSite({ '/robots.txt': { status: 503 }, '/': '' }, { retries: 0 });
  expect(asked).toEqual([]);
  expect(ofType('skip')).toMatchObject([{ reason: 'robots', message: expect.stringContaining('503') }]);
  expect(done.failure.message).toContain('robots.txt');
});

test('a robots.txt is tried again, and followed through redirects to another host', async () => {
  const answers = [{ status: 503, headers: { 'retry-after': '0' } }, redirectTo('http://b.test/robots.txt')];
  const routes = {
    '/robots.txt': () => answers.shift(),
    'http://b.test/robots.txt': disallow('/no'),
    '/': linksTo('/no'),
  };
  expect((await crawlSite(routes)).skips).toEqual({ [`${A}/no`]: 'robots' });
});

test('a redirect into a disallowed path gets no request', async () => {
  const routes = { '/robots.txt': disallow('/private'), '/': linksTo('/door'), '/door': redirectTo('/private/x') };
  const { asked, ofType } = await crawlSite(routes);
  expect(asked).toEqual(onA('/', '/door'));
  expect(ofType('skip')).toMatchObject([{ url: `${A}/door`, target: `${A}/private/x`, reason: 'robots' }]);
});

test.each([
  ['meta tag', `<meta name=robots content=nofollow>${linksTo('/p')}`],
  ['header', { headers: { 'x-robots-tag': 'none' }, body: linksTo('/p') }],
])('nofollow in a %s is obeyed unless robots is off', async (_, page) => {
  expect(await crawlSite({ '/': page })).toMatchObject({ found: [], skips: { [`${A}/p`]: 'nofollow' } });
  expect((await crawlSite({ '/': page }, { robots: false })).found).toEqual(onA('/p'));
});

test('an unreachable host is an error of the start URL', async () => {
  const start = `${await closedPort()}/`;
  const { errors, done } = await runCrawl({ start, retries: 0 });
  expect(errors).toMatchObject([{ url: start, code: 'refused' }]);
  expect(done.failure.code).toBe('start_failed');
});

test('a page is tried again as often as "retries" says', async () => {
  const busy = { status: 500, headers: { 'retry-after': '0' } };
  const flaky = [busy, busy, 'fine'];
  const { asked, pages, errors } = await crawlSite({
    '/': linksTo('/flaky', '/bad'),
    '/flaky': () => flaky.shift(),
    '/bad': busy,
  });
  expect(asked).toHaveLength(7);
  expect(pages).toEqual(onA('/', '/flaky'));
  expect(errors).toMatchObject([{ url: `${A}/bad`, status: 500 }]);
});

test('Retry-After is waited out', async () => {
  const answers = [429, 200];
  const site = await serve((_, response) => response.writeHead(answers.shift(), { 'retry-after': '1' }).end());
  await runCrawl({ start: site.url, robots: false });
  expect(site.requests[1].at - site.requests[0].at).toBeGreaterThanOrEqual(1000);
});

test('the timeout covers a body that drips, and a body that nobody needs is dropped at its headers', async () => {
  const endless = (type) => (_, response) => {
    response.writeHead(200, { 'content-type': type }).write('x');
    const timer = setInterval(() => response.write('x'), 20);
    response.on('close', () => clearInterval(timer));
  };
  const site = await serve({ '/drip': endless('text/html'), '/radio': endless('audio/mpeg') });
  const radio = await runCrawl({ start: `${site.url}/radio` });
  expect(radio.ofType('page')).toMatchObject([{ kind: 'audio' }]);
  const drip = await runCrawl({ start: `${site.url}/drip`, timeout: 300, retries: 0, robots: false });
  expect(drip.errors).toMatchObject([{ code: 'timeout' }]);
});

const urlset = (...locations) =>
  `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="i">${locations.map((loc) => `<url>${loc}</url>`).join('')}</urlset>`;

test('sitemaps of every form give their pages, at depth 0, and no image', async () => {
  const index = ['/packed', '/plain.xml.gz', '/list.txt', '/index.xml'].map(
    (path) => `<sitemap><loc>${A}${path}</loc></sitemap>`,
  );
  const { ofType } = await crawlSite(
    {
      '/robots.txt': `Sitemap: ${A}/index.xml`,
      '/index.xml': `<sitemapindex>${index.join('')}</sitemapindex>`,
      '/packed': {
        body: gzipSync(urlset(`<loc>${A}/1</loc><image:image><image:loc>${A}/i.png</image:loc></image:image>`)),
      },
      '/plain.xml.gz': urlset(`<loc><![CDATA[${A}/2]]></loc>`, '<loc>http://b.test/</loc>'),
      '/list.txt': `${A}/3\n${A}/3\n`,
      ...{ '/': linksTo('/1'), '/1': '', '/2': '', '/3': linksTo('/4') },
    },
    { sitemaps: true, depth: 1 },
  );
  expect(
    ofType('page')
      .map(({ url, depth }) => [url, depth])
      .sort(),
  ).toEqual(onA('/', '/1', '/2', '/3').map((url) => [url, 0]));
  expect(
    ofType('found')
      .map(({ url }) => url)
      .sort(),
  ).toEqual(onA('/1', '/2', '/3', '/4'));
});

test.each([true, false])('/sitemap.xml is sought where the start URL has moved to (robots: %s)', async (robots) => {
  const www = 'http://www.a.test';
  const routes = {
    '/': redirectTo(`${www}/`),
    [`${www}/`]: '',
    [`${www}/sitemap.xml`]: urlset(`<loc>${www}/p</loc>`),
    [`${www}/p`]: '',
  };
  expect((await crawlSite(routes, { sitemaps: true, robots, depth: 1 })).pages).toEqual([`${www}/`, `${www}/p`]);
});

test('of a sitemap, only the URLs that match are fetched', async () => {
  const routes = { '/': '', '/sitemap.xml': urlset(`<loc>${A}/p/1</loc>`, `<loc>${A}/other</loc>`), '/p/1': '' };
  const { pages, skips } = await crawlSite(routes, { sitemaps: { match: '/p/' }, depth: 0 });
  expect([pages, skips]).toEqual([onA('/', '/p/1'), { [`${A}/other`]: 'include' }]);
});

test('a site without a sitemap gets a warning, and no error', async () => {
  const { errors, ofType } = await crawlSite({ '/': '' }, { sitemaps: true });
  expect([errors, ofType('warning')]).toMatchObject([[], [{ code: 'no_sitemap' }]]);
});
