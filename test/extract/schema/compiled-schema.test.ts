import { compileSchema, parseHtml } from 'trawlet';
import { expect, test } from 'vitest';
import { completeFollow, failFollow } from '../../../src/extract/schema/index.js';

const stored = (value) => JSON.parse(JSON.stringify(value));

test('detail pages fill a stored record in any order, to any depth', () => {
  const maker = { select: 'a', follow: { city: '$.city' } };
  const offers = {
    select: 'a',
    all: true,
    fields: { url: { follow: { price: { select: 'p', type: 'number' }, maker } } },
  };
  const schema = compileSchema({ each: 'li', locale: 'de', fields: { offers } }, { follow: true });
  const url = 'https://a.test/';
  const record = stored(schema.readTree(parseHtml('<li><a href=1></a><a href=2></a><a></a>'), { url })[0]);
  const [first, second] = stored(record.follows);
  expect(record.follows.map((follow) => follow.url)).toEqual([`${url}1`, `${url}2`]);

  const [detail] = schema.detail(second.field).readTree(parseHtml('<p>1.250</p><a href=m></a>'), { url });
  completeFollow(record, second, stored(detail));
  completeFollow(record, second, stored(detail));
  failFollow(record, first, 'It answered 404.');
  expect(record.follows).toMatchObject([{ url: `${url}m` }]);
  const [last] = record.follows;
  completeFollow(record, last, schema.detail(last.field).readJson({ city: 'Kiel' })[0]);

  const blank = { price: null, maker: null, city: null };
  expect(record).toEqual({
    data: {
      offers: [
        { url: `${url}1`, ...blank },
        { url: `${url}2`, price: 1250, maker: `${url}m`, city: 'Kiel' },
        { url: null, ...blank },
      ],
    },
    issues: [{ code: 'follow_failed', field: 'offers.url', text: `${url}1`, message: expect.stringContaining('404') }],
    follows: [],
  });
});

test('a field with actions is read from the page as it is after them', async () => {
  const actions = [{ hover: ':scope' }];
  const fields = { name: 'b', tip: { select: '.tip', from: 'page', actions }, inner: { select: 'i', actions } };
  const schema = compileSchema({ each: 'p', fields }, { actions: true });
  const root = parseHtml('<p id=a><b>A</b></p><p id=b><b>B</b></p>');
  const hover = async (_, scope) => {
    const id = scope.getAttribute('id');
    return parseHtml(`<p id=${id}><b>changed</b><i>in ${id}</i></p><div class=tip>tip ${id}</div>`).find('p');
  };
  expect((await schema.readLive(root, {}, hover)).map(({ data }) => data)).toEqual([
    { name: 'A', tip: 'tip a', inner: 'in a' },
    { name: 'B', tip: 'tip b', inner: 'in b' },
  ]);
  expect(() => schema.readTree(root)).toThrow('not open in a browser');
});
