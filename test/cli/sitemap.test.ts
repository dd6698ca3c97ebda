import { expect, test } from 'vitest';
import { runCommand } from '../support/command.js';
import { temporaryFolder } from '../support/folder.js';
import { serve } from '../support/server.js';

const entries = ['/blog/1', '/blog/draft', '/shop'].map(
  (path) => `<url><loc>${path}</loc><lastmod>2026-01-02</lastmod></url>`,
);
const sitemap = `<urlset>${entries.join('')}</urlset>`;

test("lists a site's pages by pattern, and warns of a sitemap that is missing", async () => {
  const { url } = await serve({ '/robots.txt': 'Sitemap: /s.xml\nSitemap: /gone.xml', '/s.xml': sitemap });
  const { status, lines, stderr } = await runCommand([
    'sitemap',
    url,
    '--include',
    '/blog/',
    '--exclude',
    'draft$',
    '--format',
    'ndjson',
  ]);
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    { url: `${url}/blog/1`, lastmod: '2026-01-02', sitemap: `${url}/s.xml` },
  ]);
  expect([status, stderr]).toEqual([0, `warning: A sitemap is left out: ${url}/gone.xml answered with status 404.\n`]);
});

test('reads a file', async () => {
  const cwd = temporaryFolder({ 'urls.txt': 'https://a.test/1\r\n' });
  expect((await runCommand(['sitemap', 'urls.txt'], { cwd })).lines).toEqual(['https://a.test/1']);
});

test('fails on a site with no sitemap, and refuses a bad pattern before any request', async () => {
  const site = await serve({});
  expect(await runCommand(['sitemap', site.url, '--include', '('])).toMatchObject({ status: 2 });
  expect(site.requests).toEqual([]);
  expect(await runCommand(['sitemap', site.url])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No sitemap was found'),
  });
});
