import { expect, test } from 'vitest';
import { createResolver } from '../../src/extract/resolve-url.js';
import { InvalidOption, LinkStream, links, ParserError } from '../../src/index.js';
import { chunked, readAll, seededRandom, stalling } from '../support/chunks.js';

const url = 'https://a.test/x/y/z.html';
const paths = async (source, options) =>
  (await links(source, { url, ...options }).toArray()).map((link) => link.url.replace('https://a.test', ''));

test.each([
  ['<base target=_top><base href="../shop/"><base href="/no/"><a href="p?x=1">', ['/x/shop/p?x=1']],
  ['<a href=/a></a><a href="http://[oops"></a><a href=/b></a>', ['/a', '/b']],
  ['<a href="/s?a=1&amp;b=2&copy=3">', ['/s?a=1&b=2&copy=3']],
  ['<a href="/f?z=9&a=1%2C2&flag&s=a+b%20c%E9">', ['/f?z=9&a=1%2C2&flag&s=a+b%20c%E9']],
  [
    '<A HREF=" \n/a b\t" href=/no></A><a name=n></a><area href=#top><a href>',
    ['/a%20b', '/x/y/z.html#top', '/x/y/z.html'],
  ],
  [
    '<script>"<a href=/1>"</script><!--<a href=/2>--><textarea><a href=/3></textarea><template><a href=/4></template>',
    [],
  ],
  [
    '<noscript><a href=/1></a></noscript><svg><a href=/2 /><title><a href=/3></a></title><base href=/no/></svg><a href=4>',
    ['/1', '/2', '/3', '/x/y/4'],
  ],
  ['<base href="javascript:x"><a href=p></a><a href=mailto:a@a.test>', ['/x/y/p', 'mailto:a@a.test']],
])('links are those of a browser: %s', async (page, expected) => {
  expect(await paths(page)).toEqual(expected);
  expect(await paths(chunked(page, 1))).toEqual(expected);
});

test("a query is written in the page's encoding, and a path in UTF-8", async () => {
  const page = Buffer.from('<meta charset=windows-1252><a href="/é?q=é&#1078;#é">', 'latin1');
  expect(await paths(page)).toEqual(['/%C3%A9?q=%E9%26%231078%3B#%C3%A9']);
  expect(await paths('<a href="?ソ">', { encoding: 'shift_jis' })).toEqual(['/x/y/z.html?%83\\']);
});

test('the first link comes out before the body ends', async () => {
  const { stream, state } = stalling('<a href=/first rel="next nofollow">');
  for await (const link of links(stream, { url })) {
    expect(link).toEqual({ url: 'https://a.test/first', rel: 'next nofollow' });
    break;
  }
  expect(state.cancelled).toBe(true);
});

test('LinkStream gives links through pipeThrough', async () => {
  const stream = new Blob(['<a href=/a>']).stream().pipeThrough(new LinkStream({ url }));
  expect(await readAll(stream)).toEqual([{ url: 'https://a.test/a', rel: '' }]);
});

test('a late base is an error only if it changes a link that has been given', async () => {
  expect(await paths(chunked('<a href=/a></a><base href=/b/><a href=c>', 15))).toEqual(['/a', '/b/c']);
  expect(await paths('<a href=a></a><base href=/b/>')).toEqual(['/b/a']);
  await expect(paths(chunked('<a href=a></a><base href=/b/>', 15))).rejects.toThrow(ParserError);
});

test('a frameset takes the links of the body that it replaces', async () => {
  expect(await paths('<a href=/a></a><frameset>')).toEqual([]);
  await expect(paths(chunked('<a href=/a></a><frameset>', 15))).rejects.toThrow(/frameset/);
});

test('a url that is not absolute is refused', () => {
  expect(() => links('', { url: 'a.test/x' })).toThrow(InvalidOption);
});

test("the resolver's short cuts give what the URL parser gives", () => {
  const pieces = [
    ...`/ / / // . .. ../ ./ ? # a b.c %2e %2E %zz : @ http: https: HTTP:// http:// https://a.test // a.test xn--a 1 0x7 :80 :8 \\ ' " é [ ] | ^ { \` ; = & - _ ~`.split(
      ' ',
    ),
    ' ',
    '\t',
  ];
  const bases = [
    url,
    'http://u:p@a.test:81/a//b/?q/r#f',
    'https://a.test',
    'https://a.test/a/..x?q',
    'file:///a/b',
    'about:blank',
  ];
  const random = seededRandom(5);
  for (const base of bases) {
    const resolve = createResolver(base, null, 'utf-8');
    for (let i = 0; i < 40_000; i++) {
      const href = Array.from({ length: i % 7 }, () => pieces[Math.floor(random() * pieces.length)]).join('');
      const expected = URL.parse(href, base)?.href ?? null;
      if (resolve(href) !== expected) expect(resolve(href), `${href} from ${base}`).toBe(expected);
    }
  }
});
