import { extract, extractRecords } from 'trawlet';
import { expect, test, vi } from 'vitest';
import { inChunks, read, readField } from './read.js';

const records = (value, schema, options) =>
  extract(typeof value === 'string' ? value : JSON.stringify(value), schema, options).toArray();

test('JSON is read with JSONPath, and has the same types', async () => {
  const reply = {
    items: [
      { id: 7, cost: 1.255, tags: ['a', 'b'], seller: { name: ' Änne ' }, at: 1775226600, link: '/p/7', ok: true },
      {},
    ],
  };
  const fields = {
    id: 'id',
    cost: { select: '$.cost', type: 'number' },
    tags: { select: 'tags', all: true },
    seller: { select: '@.seller', fields: { name: 'name' } },
    raw: { select: 'tags', type: 'json' },
    at: { select: 'at', type: 'datetime', format: 'unix' },
    link: { select: 'link', type: 'url' },
    ok: { select: 'ok', type: 'boolean' },
    inherited: 'constructor',
  };
  const expected = [
    {
      id: '7',
      cost: 1.255,
      tags: ['a', 'b'],
      seller: { name: 'Änne' },
      raw: ['a', 'b'],
      at: new Date('2026-04-03T14:30Z'),
      link: 'https://a.test/p/7',
      ok: true,
      inherited: null,
    },
    { id: null, cost: null, tags: [], seller: null, raw: null, at: null, link: null, ok: null, inherited: null },
  ];
  for (const each of ['$.items[*]', '$.items']) {
    const source = inChunks(`\ufeff${JSON.stringify(reply)}\r\n`, 1);
    expect(await extract(source, { each, locale: 'de', fields }, { url: 'https://a.test/api' }).toArray()).toEqual(
      expected,
    );
  }
});

test('plain names read JSON when the content type says so, and a JSONPath whatever it says', async () => {
  const reply = (type) => new Response('{"title": "x"}', { headers: { 'content-type': type } });
  expect(await extract(reply('application/json'), { fields: { a: 'title' } }).toArray()).toEqual([{ a: 'x' }]);
  expect(await extract(reply('text/html'), { fields: { a: '$.title' } }).toArray()).toEqual([{ a: 'x' }]);
  await expect(async () => extract(reply('application/json'), { fields: { a: 'h1 > a' } }).toArray()).rejects.toThrow(
    /fields\.a: the document is JSON/,
  );
});

test('a 64-bit id keeps its digits', async () => {
  const text = '{"id": 1234567890123456789, "note": "a, 1234567890123456789", "x": 0.12345678901234567}';
  const fields = {
    id: '$.id',
    note: '$.note',
    x: { select: '$.x', type: 'number' },
    n: { select: '$.id', type: 'int' },
  };
  const [{ data, issues }] = await extractRecords(text, { fields }).toArray();
  expect(data).toEqual({
    id: '1234567890123456789',
    note: 'a, 1234567890123456789',
    x: Number('0.12345678901234567'),
    n: null,
  });
  expect(issues).toMatchObject([{ field: 'n' }]);
});

test('a document that is not JSON, too large or too deep is a typed error', async () => {
  const schema = { fields: { a: '$..a' } };
  await expect(records('<html>', schema)).rejects.toMatchObject({ name: 'ParserError', code: 'invalid_json' });
  await expect(records('[1, 2, 3]', schema, { maxBufferBytes: 4 })).rejects.toMatchObject({ option: 'maxBufferBytes' });
  await expect(records('['.repeat(20_000) + ']'.repeat(20_000), schema)).rejects.toMatchObject({
    code: 'json_too_deep',
  });
});

test('JSON that is not UTF-8 is never misread quietly', async () => {
  const bytes = Uint8Array.from(Buffer.from('{"a": "café"}', 'latin1'));
  const schema = { fields: { a: '$.a' } };
  await expect(extract(bytes, schema).toArray()).rejects.toMatchObject({ code: 'encoding' });
  expect(await extract(bytes, schema, { encoding: 'latin1' }).toArray()).toEqual([{ a: 'café' }]);
});

test('an object is not text', async () => {
  await expect(records({ a: {} }, { fields: { a: '$.a' } })).rejects.toThrow('is an object. Give it "fields"');
});

test('patterns in fields and in filters go through compilePattern', async () => {
  const compilePattern = vi.fn((source) => new RegExp(source));
  const schema = { each: '$[?match(@.a, "x.")]', fields: { a: { select: 'a', pattern: '\\d' } } };
  expect(await records([{ a: 'x1' }, { a: 'yx2' }], schema, { compilePattern })).toEqual([{ a: '1' }]);
  expect(compilePattern.mock.calls.flat()).toEqual(['\\d', '^(?:x.)$']);
});

const linkedData = (text) => `<script type="application/ld+json">${text}</script>`;
const price = { select: 'script', json: '$.offers.price', type: 'number' };

test('json is tried on each match, past broken ones', async () => {
  const blocks = ['{broken', '{"@type": "Site"}', '{"offers": {"price": "1.250"}}'].map(linkedData).join('');
  expect(await readField(`<html lang=de>${blocks}`, price)).toEqual([1.25]);
  expect(await readField(blocks, { select: 'script', json: '$.@type' })).toEqual(['Site']);
  expect(await readField(linkedData('{broken'), price)).toEqual([null, 'unconvertible']);
});

test('json is found in a program and in an attribute', async () => {
  const program =
    '<script>track()</script><script>var a = {b: 1}; window.state = {"offers": {"price": 19.5, "s": "}"}};</script>';
  expect(await readField(`<html lang=de>${program}`, price)).toEqual([19.5]);
  const field = { select: 'p', attr: 'data-sizes', json: '$', all: true, fields: { size: 's' } };
  expect(await readField(`<p data-sizes='[{"s":"M"},{"s":"L"}]'>`, field)).toEqual([[{ size: 'M' }, { size: 'L' }]]);
});

test('records can come from JSON inside a page', async () => {
  const page = '<h1>Tea</h1><script id=data>{"items": [{"n": 1}, {"n": 2}]}</script>';
  const fields = { n: { select: 'n', type: 'int' }, group: { select: 'h1', from: 'before' } };
  expect(await read(page, { each: '#data', json: '$.items', fields })).toEqual([
    { n: 1, group: 'Tea' },
    { n: 2, group: 'Tea' },
  ]);
});
