import { defineSchema, extract, findSchemaError, InvalidSchema } from 'trawlet';
import { expect, test } from 'vitest';

const withField = (a) => ({ each: 'p', fields: { a } });
const cyclic = { fields: {} };
cyclic.fields.a = cyclic;

test.each([
  [null, '', 'expected an object'],
  [{}, 'fields', 'needs "fields"'],
  [{ fields: {} }, 'fields', 'at least one'],
  [{ feilds: {} }, 'feilds', 'Did you mean "fields"?'],
  [{ selector: 'p', fields: { a: 'b' } }, 'selector', 'Did you mean "each"?'],
  [{ each: 'p[', fields: { a: 'b' } }, 'each', 'invalid selector'],
  [{ each: 'items[*]', fields: { a: 'b' } }, 'each', 'starts with "$"'],
  [{ each: '$.items[', fields: { a: 'b' } }, 'each', 'not a JSONPath'],
  [{ each: '$.items', fields: { a: { attr: 'b' } } }, 'fields.a.attr', 'JSON has no elements'],
  [{ locale: 'german', fields: { a: 'b' } }, 'locale', 'language tag'],
  [{ fields: { 'a b': 5 } }, 'fields["a b"]', 'not 5'],
  [{ fields: { a: { select: 'b', from: 'before' } } }, 'fields.a.from', 'needs "each"'],
  [withField(null), 'fields.a', 'YAML'],
  [withField('$.b'), 'fields.a', 'cannot select elements'],
  [withField({ selector: 'b' }), 'fields.a.selector', 'Did you mean "select"?'],
  [withField({ attribute: 'b' }), 'fields.a.attribute', 'Did you mean "attr"?'],
  [withField({ constructor: 'b' }), 'fields.a.constructor', 'unknown key'],
  [withField({ type: 'float' }), 'fields.a.type', 'Did you mean "number"?'],
  [withField({ type: 'integer' }), 'fields.a.type', 'Did you mean "int"?'],
  [withField({ all: 'yes' }), 'fields.a.all', 'true or false'],
  [withField({ pattern: '(' }), 'fields.a.pattern', 'regular expression'],
  [withField({ timeZone: 'Mars' }), 'fields.a.timeZone', 'not a time zone'],
  [withField({ format: '%s' }), 'fields.a.format', 'unix'],
  [withField({ key: 'b' }), 'fields.a.key', 'go together'],
  [withField({ type: 'int', fields: { b: 'b' } }), 'fields.a.type', 'beside "fields"'],
  [withField({ transform: 'trim' }), 'fields.a.transform', 'in code'],
  [withField(['b', { fields: { c: { omit: '::' } } }]), 'fields.a[1].fields.c.omit', 'invalid selector'],
  [withField({ follow: { a: 'b' } }), 'fields.a.follow.a', 'another field of this name'],
  [withField({ follow: { fields: { b: 'b' } } }), 'fields.a.follow.fields', 'directly in "follow"'],
  [withField([{ follow: { b: 'b' } }]), 'fields.a[0].follow', 'inside a list'],
  [withField({ actions: [{ type: 'input' }] }), 'fields.a.actions[0]', 'needs "text"'],
  [cyclic, expect.any(String), 'nested more than'],
])('%o is refused at %s', (schema, path, words) => {
  expect(() => defineSchema(schema)).toThrow(InvalidSchema);
  expect(findSchemaError(schema, { follow: true, actions: true })).toMatchObject({
    path,
    message: expect.stringContaining(words),
  });
});

test('follow and actions can be defined, but extract refuses them before it reads', () => {
  const follows = defineSchema(withField({ follow: { b: 'b' } }));
  const acts = defineSchema({ actions: [{ click: 'button' }], fields: { a: 'b' } });
  expect(() => extract('', follows)).toThrow(/fields\.a\.follow: .*only in a crawl/);
  expect(() => extract('', acts)).toThrow(/actions: .*"render"/);
});
