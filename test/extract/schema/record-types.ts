// Compiled by infer.test.ts, and never run.
import { defineSchema, ExtractStream, extract, extractRecords, type RecordOf, type Schema } from 'trawlet';
import { expectTypeOf } from 'vitest';

const schema = defineSchema({
  each: '.product',
  fields: {
    name: 'h3',
    price: { select: '.price', type: 'number', required: true },
    stock: { select: '.stock', type: 'int', default: 0 },
    sale: { select: '.sale', type: 'exists' },
    tags: { select: '.tag', all: true },
    sizes: { select: '.size', type: 'int', all: true },
    seller: { select: '.seller', fields: { name: '.name', since: { select: 'time', type: 'datetime' } } },
    group: { fields: { a: 'a' } },
    reviews: { select: '.review', all: true, fields: { ok: { type: 'boolean' } } },
    specs: { select: 'dt', key: {}, value: { select: '+ dd', required: true } },
    either: ['.a', { select: '.b', type: 'number' }],
    words: { select: 'p', transform: (text: string) => text.split(' ') },
    url: { select: 'a', type: 'url', follow: { weight: { type: 'number', required: true } } },
  },
});

expectTypeOf<RecordOf<typeof schema>>().toEqualTypeOf<{
  name: string | null;
  price: number;
  stock: number;
  sale: boolean;
  tags: string[];
  sizes: (number | null)[];
  seller: { name: string | null; since: Date | null } | null;
  group: { a: string | null };
  reviews: { ok: boolean | null }[];
  specs: Record<string, string | string[]> | null;
  either: string | number | null;
  words: string[] | null;
  url: string | null;
  weight: number | null;
}>();

// A required field is null only where issues are handled.
for await (const { price } of extract('', schema)) expectTypeOf(price).toEqualTypeOf<number>();
for await (const { price } of extract('', schema, { url: '' })) expectTypeOf(price).toEqualTypeOf<number>();
for await (const { price } of extract('', schema, { onIssue: (issue) => issue.code }))
  expectTypeOf(price).toEqualTypeOf<number | null>();
for await (const { data } of extractRecords('', schema)) expectTypeOf(data.price).toEqualTypeOf<number | null>();

for await (const record of extract('', { fields: { n: { type: 'int' } } }))
  expectTypeOf(record).toEqualTypeOf<{ n: number | null }>();
for await (const record of extract('', {} as Schema)) expectTypeOf(record).toEqualTypeOf<Record<string, unknown>>();
expectTypeOf(new ExtractStream({ fields: { a: 'a' } }).readable).toEqualTypeOf<ReadableStream<{ a: string | null }>>();

// @ts-expect-error: no such type
defineSchema({ fields: { a: { type: 'float' } } });
// @ts-expect-error: no such key
defineSchema({ fields: { a: { select: 'a', requierd: true } } });
