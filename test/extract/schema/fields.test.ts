import { expect, test } from 'vitest';
import { read, readAll, readField } from './read.js';

const url = 'https://a.test/shop/list?page=2';

test('a record has nested objects, lists, numbers, dates and absolute URLs', async () => {
  const page = `<div class=product><h3><a href="p/1">Blaue  Kanne</a></h3><span class=price>1.250 €</span>
    <i class=tag>neu</i><i class=tag>Email</i>
    <p class=seller><b class=name>Anna</b><time datetime=2020-05-01>Mai 2020</time></p></div>
    <div class=product><h3></h3><span class=price>9,90</span></div>`;
  const schema = {
    each: '.product',
    locale: 'de-DE',
    fields: {
      name: 'h3',
      price: { select: '.price', type: 'number', required: true },
      url: { select: 'h3 a', attr: 'href', type: 'url' },
      tags: { select: '.tag', all: true },
      seller: { select: '.seller', fields: { name: '.name', since: { select: 'time', type: 'date' } } },
    },
  };
  expect(await read(page, schema, { url })).toEqual([
    {
      name: 'Blaue Kanne',
      price: 1250,
      url: 'https://a.test/shop/p/1',
      tags: ['neu', 'Email'],
      seller: { name: 'Anna', since: '2020-05-01' },
    },
    { name: '', price: 9.9, url: null, tags: [], seller: null },
  ]);
});

const number = { select: 'p', type: 'number' };
const date = { select: 'p', type: 'date' };

test.each([
  [
    'text is as read on screen',
    '<div><p>one</p><p>t<b>w</b>o<br>three</p><script>x</script></div>',
    'div',
    ['one two three'],
  ],
  ['a title is text', '<title> A  shop </title>', 'title', ['A shop']],
  ['a field with no select reads the document', '<p>a<p>b', {}, ['a b']],
  ['an empty element is null as a number', '<p> </p>', number, [null]],
  ['what is no number is an issue', '<p>n/a', number, [null, 'unconvertible']],
  ['content is in machine format', '<html lang=de><p content="1.250">', { ...number, attr: 'content' }, [1.25]],
  ['other attributes are not', '<html lang=de><p title="1.250">', { ...number, attr: 'title' }, [1250]],
  ['content is preferred to the text', '<p content=1250.00>from 1.250 to 2.000', number, [1250]],
  ['a tie goes to the page', '<html lang=de_DE><p>1.250', number, [1250]],
  ['locale outranks the page', '<html lang=de><p>1.250', { ...number, locale: 'en' }, [1.25]],
  ['an unknown language settles no tie', '<html lang=zz><p>1.250', number, [null, 'ambiguous']],
  ['raised cents are cents', '<p>$1,019<sup>99</sup>', number, [1019.99]],
  ['a footnote is no digit', '<p>100<sup>1</sup>', number, [null, 'unconvertible']],
  ['a raised unit is harmless', '<p>85 m<sup>2</sup>', number, [85]],
  ['pattern picks a number', '<p>4.0 out of 5', { ...number, pattern: '^[\\d.]+' }, [4]],
  ['pattern gives its group', '<p>SKU: ab-1', { select: 'p', pattern: '(?i)no (x)|sku: (\\S+)' }, ['ab-1']],
  ['pattern may be a RegExp', '<p>a1<p>a2', { select: 'p', all: true, pattern: /\d/g }, [['1', '2']]],
  ['a pattern that fails gives null', '<p>x', { select: 'p', pattern: '\\d' }, [null]],
  ['English dates need a region', '<html lang=en><p>03/04/2026', date, [null, 'ambiguous']],
  ['a region settles a date', '<html lang=en-GB><p>03/04/2026', date, ['2026-04-03']],
  [
    'a datetime is a Date',
    '<p>3 April 2026 12:00',
    { select: 'p', type: 'datetime', timeZone: 'Asia/Tokyo' },
    [new Date('2026-04-03T03:00Z')],
  ],
  ['nullIf ignores case', '<p>N/A', { ...number, nullIf: ['n/a', '-'] }, [null]],
  ['default fills a gap', '<div>', { ...number, default: 0 }, [0]],
  ['default hides no issue', '<p>x', { ...number, default: 0 }, [null, 'unconvertible']],
  ['required reports a gap', '<div>', { ...number, required: true }, [null, 'missing']],
  ['required reports empty text', '<p>', { select: 'p', required: true }, [null, 'missing']],
  ['required adds no second issue', '<p>x', { ...number, required: true }, [null, 'unconvertible']],
  ['a list keeps its places', '<p>1<p><p>x<p>4', { ...number, all: true }, [[1, null, null, 4], 'unconvertible']],
  [
    'a list skips elements without the attribute',
    '<a>x</a><a id=b>y</a>',
    { select: 'a', attr: 'id', all: true },
    [['b']],
  ],
  ['exists is true', '<p>', { select: 'p', type: 'exists' }, [true]],
  ['exists is false', '<p>', { select: 'b', type: 'exists' }, [false]],
  ['exists tries every match', '<p>a<p>sold out', { select: 'p', type: 'exists', pattern: 'sold' }, [true]],
  ['a boolean is read', '<p>Nein', { select: 'p', type: 'boolean' }, [false]],
  [
    'omit leaves out of text',
    '<div>a<blockquote>q</blockquote> b</div>',
    { select: 'div', omit: 'blockquote' },
    ['a b'],
  ],
  [
    'omit leaves out of html',
    '<p><b>a</b><i>q</i><u>r</u>',
    { select: 'p', type: 'html', omit: ['i', 'u'] },
    ['<b>a</b>'],
  ],
  ['a meta tag gives its content', '<meta name=a content=" b ">', 'meta', ['b']],
  [
    'an image gives its src',
    '<base href=/i/><img src=a.png>',
    { select: 'img', type: 'url' },
    ['https://a.test/i/a.png'],
  ],
  ['a caption is no URL', '<h3><a href=x>Kettle</a></h3>', { select: 'h3', type: 'url' }, [null, 'unconvertible']],
  ['an anchor with no href is null', '<a>Kettle</a>', { select: 'a', type: 'url' }, [null]],
  ['from url reads the address', '', { from: 'url', pattern: 'page=(\\d+)', type: 'int' }, [2]],
  ['transform changes a value', '<p>2', { ...number, transform: (value) => value * 2 }, [4]],
  ['transform is not called on null', '', { ...number, transform: (value) => value.toFixed() }, [null]],
  ['a list gives its first value', '<b>late</b><i></i><p>first', ['u', 'i', 'p', 'b'], ['first']],
  ['required speaks for a whole list', '<b>x', [{ select: 'p', required: true }, 'b'], ['x']],
  ['a second reading makes up for the first', '<p>free', [number, 'p'], ['free']],
  ['a value from elsewhere does not', '<p>1.250</p><b>9', [number, { select: 'b', type: 'int' }], [9, 'ambiguous']],
  [
    'fields with no select are a group',
    '<b>1</b><i>2</i>',
    { fields: { b: 'b', u: ['u', 'i'] } },
    [{ b: '1', u: '2' }],
  ],
])('%s', async (_, markup, field, expected) => expect(await readField(markup, field, { url })).toEqual(expected));

test('an issue names the field and the text', async () => {
  const [{ issues }] = await readAll('<div><p>1.250', {
    fields: { offer: { select: 'div', fields: { price: number } } },
  });
  const message =
    'offer.price: "1.250" is 1250 in German and 1.25 in English, and the page names no language. Set "locale" in the schema.';
  expect(issues).toEqual([{ code: 'ambiguous', field: 'offer.price', text: '1.250', message }]);
});

test('a relative URL with no address is an issue', async () => {
  expect(await readField('<a href=/x>', { select: 'a', type: 'url' })).toEqual([null, 'unconvertible']);
});

test('fields read following siblings, also from a sibling', async () => {
  const rows = [1, 2].map((n) => `<tr class=story><td>t${n}<tr><td class=score>${n} points<tr><td>end${n}`).join('');
  const fields = {
    title: 'td',
    score: { select: '+ tr .score', type: 'int' },
    more: { select: '+ tr', fields: { end: '+ tr' } },
  };
  expect(await read(`<table>${rows}</table>`, { each: '.story', fields })).toEqual([
    { title: 't1', score: 1, more: { end: 'end1' } },
    { title: 't2', score: 2, more: { end: 'end2' } },
  ]);
});

test('labels and values make one object, and a repeated label a list', async () => {
  const list = '<dl><dt>Size<dd>L<dt>Colour<dd>red<dt>Colour<dd>blue<dt><dd>lost</dl>';
  expect(await readField(list, { select: 'dt', key: {}, value: '+ dd' })).toEqual([
    { Size: 'L', Colour: ['red', 'blue'] },
  ]);
});

test('names and labels such as __proto__ are plain keys', async () => {
  const schema = JSON.parse(
    '{"fields": {"__proto__": {"select": "dt", "key": {}, "value": "+ dd"}, "constructor": "b"}}',
  );
  const [record] = await read('<dt>__proto__<dd>a<dt>toString<dd>b', schema);
  expect(JSON.stringify(record)).toBe('{"__proto__":{"__proto__":"a","toString":"b"},"constructor":null}');
  expect(Object.getPrototypeOf(record)).toBe(Object.prototype);
});

test('from before gives the latest match that precedes the record', async () => {
  const page = '<p>0</p><h2>Tea</h2><ul><li><p>1<li><p>2</ul><div><h2>Coffee</h2></div><p>3</p><h2>Late</h2>';
  const records = await read(page, {
    each: 'p',
    fields: { n: {}, group: { select: 'h2', from: 'before' }, last: { select: 'p', from: 'before' } },
  });
  expect(records.map(Object.values)).toEqual([
    ['0', null, null],
    ['1', 'Tea', '0'],
    ['2', 'Tea', '1'],
    ['3', 'Coffee', '2'],
  ]);
});

test('a heading inside a record is not before it', async () => {
  const page = '<h2>Out</h2><div><h2>In</h2></div>';
  expect(await read(page, { each: 'div', fields: { a: { select: 'h2', from: 'before' } } })).toEqual([{ a: 'Out' }]);
});

test('fields do not see the ancestors of their record', async () => {
  expect(await read('<main><div><b>x', { each: 'div', fields: { a: 'main b', b: '> b' } })).toEqual([
    { a: null, b: 'x' },
  ]);
});

test('a feed is read by the same engine', async () => {
  const feed = `<rss><channel><title>News</title><item><title><![CDATA[A & B]]></title><link>https://a.test/1</link>
    <pubDate>Fri, 03 Apr 2026 14:30:00 +0200</pubDate><dc:creator>Anna</dc:creator></item></channel></rss>`;
  const fields = {
    title: 'title',
    link: { select: 'link', type: 'url' },
    at: { select: 'pubDate', type: 'datetime' },
    by: 'dc\\:creator',
    feed: { select: 'channel > title', from: 'before' },
  };
  expect(await read(feed, { each: 'item', fields }, { format: 'xml' })).toEqual([
    { title: 'A & B', link: 'https://a.test/1', at: new Date('2026-04-03T12:30Z'), by: 'Anna', feed: 'News' },
  ]);
});

test('20,000 nested elements are read', async () => {
  const fields = { text: {}, n: { type: 'int' }, html: { type: 'html', omit: 'b', transform: (html) => html.length } };
  const records = await read(`<main>${'<div>'.repeat(20_000)}7<b></b>`, { each: 'main', fields });
  expect(records).toEqual([{ text: '7', n: 7, html: 20_000 * 11 + 1 }]);
});
