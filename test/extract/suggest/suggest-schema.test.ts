import { readFileSync } from 'node:fs';
import { extract, parseDocument, parseHtml, parseXml, suggestSchema } from 'trawlet';
import { expect, test } from 'vitest';
import { savedPages } from '../../support/pages.js';
import { dataPath, describeWith } from '../../support/requirements.js';
import { suggestFor } from './agreement.js';
import { times, words } from './filler.js';
import { HELD_OUT_LAYOUTS } from './held-out-layouts.js';
import { LAYOUTS } from './layouts.js';
import { MORE_LAYOUTS } from './more-layouts.js';

const url = 'https://a.test/';

test.each(Object.entries({ ...LAYOUTS, ...MORE_LAYOUTS }))(
  'the main list comes first, with its next page: %s',
  async (_, layout) => {
    const { hit, schema, count, next, root, markup, wantedNext } = suggestFor(layout);
    expect(hit, schema.each).toBe(true);
    expect(next && root.find(next).getAttribute('href')).toBe(wantedNext);
    expect(await extract(markup, JSON.parse(JSON.stringify(schema)), { url }).toArray()).toHaveLength(count);
  },
);

test('the main list comes first on four in five of the held-out layouts', () => {
  const layouts = Object.entries(HELD_OUT_LAYOUTS);
  const missed = layouts.filter(([, layout]) => !suggestFor(layout).hit).map(([name]) => name);
  expect(missed.length, missed.join('; ')).toBeLessThanOrEqual(layouts.length / 5);
});

test('a product has a title, a link, its real image and its present price', () => {
  const { schema } = suggestFor(LAYOUTS['products beside filters and under a large menu']);
  expect(schema).toMatchObject({
    each: '.product',
    fields: {
      title: 'h2',
      url: { attr: 'href', type: 'url' },
      image: { attr: 'data-src', type: 'url' },
      price: { select: '.price', omit: expect.stringContaining('del'), type: 'number' },
    },
  });
});

test('a record reaches into the row below it, and counts are named by their units', () => {
  const { fields } = suggestFor(LAYOUTS['stories that take two rows and a spacer']).schema;
  expect(fields).toMatchObject({ points: { select: '+ tr .score', type: 'int' }, comments: { type: 'int' } });
});

test('columns are named by their headings and typed by their values', () => {
  expect(suggestFor(LAYOUTS['a table of data']).schema.fields).toMatchObject({
    port: expect.any(String),
    berths: { type: 'int' },
    fee_per_night: { type: 'number', nullIf: ['n/a'] },
    opened: { type: 'date' },
  });
});

test('what could not be read on every record is left as text', async () => {
  const markup = times(
    200,
    (i) =>
      `<div class=card><a href=/${i}>${words(5)}</a><b class=stock>${i === 77 ? 'ask' : i}</b><i class=age>${i + 1} days ago</i></div>`,
  );
  const [{ schema }] = suggestSchema(parseHtml(markup));
  expect((await extract(markup, schema).toArray())[76]).toMatchObject({
    url: '/77',
    stock: 'ask',
    date: '78 days ago',
  });
  expect(suggestSchema(parseHtml(markup), { now: new Date() })[0].schema.fields.date.type).toBe('datetime');
});

test('three decimals are not taken for thousands', async () => {
  const rows = `<table>${times(5, (i) => `<tr><td>${words(5)}<td class=rate>1.25${i}`)}</table>`;
  const rateIn = async (markup) =>
    (await extract(markup, suggestSchema(parseHtml(markup))[0].schema).toArray())[0].rate;
  expect(await Promise.all(['<html lang=en>', '<html lang=de>', ''].map((start) => rateIn(start + rows)))).toEqual([
    1.251,
    1251,
    '1.251',
  ]);
});

test('the items of a feed are suggested', async () => {
  const feed = `<rss><channel>${times(5, (i) => `<item><title>${words(6)}</title><link>${url}${i}</link><pubDate>0${i} Apr 2026 10:00 GMT</pubDate></item>`)}</channel></rss>`;
  const [{ schema }] = suggestSchema(parseXml(feed));
  expect((await extract(feed, schema, { format: 'xml' }).toArray())[0]).toEqual({
    title: expect.any(String),
    link: `${url}1`,
    pub_date: new Date('2026-04-01T10:00Z'),
  });
});

test('a page with nothing repeated gives no suggestion, however deep it is', () => {
  for (const markup of ['', '<h1>Hello</h1><p>World', `${'<div class=box>'.repeat(20_000)}x`])
    expect(suggestSchema(parseHtml(markup))).toEqual([]);
});

describeWith(['data'], 'saved pages', () => {
  test.each([
    ['books-17.html', '.product_pod'],
    ['topsites-10.html', 'article'],
    ['readability-lifehacker-post-comment-load.html', '.reply'],
  ])('the main list of %s is found', (name, truth) => {
    const root = parseDocument(readFileSync(dataPath('pages', name)), { url });
    const found = root.findAll(suggestSchema(root)[0].schema.each);
    expect(found.length).toBeGreaterThan(root.findAll(truth).length * 0.5);
    expect(found.filter((node) => !node.matches(`${truth}, ${truth} > *`))).toHaveLength(0);
  });

  test('every suggestion runs as it is on the stream, with the count that it states', async () => {
    const options = { url, defaultEncoding: 'windows-1252' };
    for (const { name, bytes } of savedPages()) {
      for (const { schema, count } of suggestSchema(parseDocument(bytes, options), { limit: 2 })) {
        expect(await extract(bytes, schema, options).toArray(), `${name} ${schema.each}`).toHaveLength(count);
      }
    }
  });
});
