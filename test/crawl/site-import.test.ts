import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { A, crawlSite, linksTo, onA, runCrawl, typed } from '../support/crawl.js';
import { temporaryFolder } from '../support/folder.js';

const markdownIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => path.endsWith('.md'))
      .map((path) => [path, readFileSync(join(folder, path), 'utf8').trim()]),
  );

test('each page becomes one Markdown file, and a second run replaces only its own', async () => {
  const markdown = temporaryFolder({ 'a.test/mine.md': 'mine' });
  const site = (word) => {
    const home = `<nav>${linksTo('/index.html', '/a/b.html', '/x.png', '/gone')}</nav><main><h1>${word}<i>¶</i></h1></main>`;
    return {
      '/': home,
      '/index.html': home,
      '/a/b.html': linksTo('/mine'),
      '/mine': '<main>M',
      '/x.png': typed('image/png'),
    };
  };
  const options = { markdown, depth: undefined, select: 'main', omit: 'i' };
  await crawlSite(site('Old'), options);
  const { ofType } = await crawlSite(site('New'), options);
  const { 'a.test/index.md': home, 'a.test/a/b.md': whole, 'a.test/mine.md': mine, ...others } = markdownIn(markdown);
  expect([home, whole, mine, Object.values(others)]).toEqual(['# New', `[link](${A}/mine)`, 'mine', ['M']]);
  expect(ofType('page').flatMap(({ path, issues = [] }) => issues.map(({ code }) => [path, code]))).toEqual([
    ['a/b.html', 'select_failed'],
  ]);
});

test("a folder's Markdown files are named by their path below it", async () => {
  const root = temporaryFolder({ 'site/index.html': linksTo('a/b.html'), 'site/a/b.html': 'B' });
  await runCrawl({ start: pathToFileURL(`${root}/site/`), markdown: join(root, 'out') });
  expect(Object.keys(markdownIn(join(root, 'out'))).sort()).toEqual(['a/b.md', 'index.md']);
});

test('in a folder, a link that starts with a slash starts from the folder', async () => {
  const root = temporaryFolder({
    'site/index.html': `${linksTo('/a/', '//b.test/x', '/../gone.html')}<link rel=stylesheet href=/s.css>`,
    'site/a/index.html': '<base href="/"><a href=b.html></a><p><a href="/c.html"></a>',
    'site/b.html': '',
    'site/c.html': '<h1>C</h1>',
    'site/s.css': 'a { background: url(/i.png) }',
    'site/i.png': '',
  });
  const start = `${pathToFileURL(root)}/site/`;
  const fields = { url: { select: 'a', attr: 'href', type: 'url', follow: { title: 'h1' } } };
  const tables = { links: { match: '/a/$', schema: { each: 'p', fields } } };
  const { pages, errors, skips, rows } = await runCrawl({ start, depth: 'all', assets: true, tables });
  expect([...new Set(pages)]).toEqual(['', 'a/', 'b.html', 'c.html', 'i.png', 's.css'].map((path) => start + path));
  expect(errors.map(({ url }) => url)).toEqual([`${start}gone.html`]);
  expect(skips).toEqual({ 'https://b.test/x': 'scope' });
  expect(rows('links')).toMatchObject([{ title: 'C' }]);
});

test('a page that a refresh finds gone is gone from the cache, and gets its file back when it returns', async () => {
  const cache = temporaryFolder();
  const home = { '/': linksTo('/a') };
  await crawlSite({ ...home, '/a': 'old' }, { mirror: cache });
  await crawlSite(home, { cache, refresh: true });
  const offline = await crawlSite({}, { cache });
  expect([offline.pages, offline.errors.map(({ status }) => status), offline.asked]).toEqual([onA('/'), [404], []]);
  await crawlSite({ ...home, '/a': 'new' }, { cache, refresh: true });
  expect(readFileSync(join(cache, 'a.test/a.html'), 'utf8')).toBe('new');
});

test.each([{ select: 'main' }, { omit: 'a[', content: 'text' }, { refresh: true }, { output: 'out' }])(
  'an option that could do nothing is refused: %j',
  async (options) => {
    await expect(crawlSite({}, options)).rejects.toMatchObject({ path: [Object.keys(options)[0]] });
  },
);

test('a refresh replaces a changed file whose body the crawl does not need', async () => {
  const cache = temporaryFolder();
  const site = (text) => ({ '/': linksTo('/a.pdf'), '/a.pdf': typed('application/pdf', text) });
  await crawlSite(site('old'), { mirror: cache });
  await crawlSite(site('new'), { cache, refresh: true });
  expect(readFileSync(join(cache, 'a.test/a.pdf'), 'utf8')).toBe('new');
});
