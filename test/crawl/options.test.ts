import { expect, test } from 'vitest';
import { z } from 'zod';
import { crawlOptionsSchema, parseJob, planCrawl } from '../../src/crawl/index.js';
import { A } from '../support/crawl.js';

test.each([
  [{ start: undefined }, 'start: is missing. It must be text, an object or a list.'],
  [{ start: [] }, 'start: is empty.'],
  [{ start: [A, 'ftp://a.test/'] }, 'start[1]: "ftp://a.test/" is not an http, https or file URL.'],
  [{ start: { url: A, metod: 'POST' } }, 'start.metod: is not an option. Did you mean "method"?'],
  [{ max_pages: 3 }, 'max_pages: is not an option. Did you mean "maxPages"?'],
  [{ depth: 'deep' }, 'depth: must be a number or "all".'],
  [{ depth: -1 }, 'depth: must be 0 or more.'],
  [{ concurrency: 1.5 }, 'concurrency: must be a whole number.'],
  [{ scope: 'domain' }, 'scope: must be "host", "site", "prefix" or "any".'],
  [{ exclude: ['ok', '('] }, 'exclude[1]: Invalid regular expression'],
  [{ next: { selct: 'a' } }, 'next.selct: is not an option. Did you mean "select"?'],
  [{ next: { param: 'page' } }, 'next: a counter ends at a page without records'],
  [{ next: 'a[' }, 'next.select: '],
  [{ expect: 'a[' }, 'expect: '],
  [{ tables: { t: {} } }, 'tables.t: needs a "schema".'],
  [{ tables: { t: { key: 'id', schema: { fields: { a: 'a' } } } } }, 'tables.t.key: the schema has no field "id".'],
  [
    { tables: { t: { schema: { fields: { a: { type: 'money' } } } } } },
    'Invalid schema at tables.t.schema.fields.a.type',
  ],
  [{ output: { folder: 'out', format: 'xls' } }, 'output.format: must be "csv", "json" or "ndjson".'],
  [{ output: { sqlite: 1 } }, 'output.sqlite: must be text.'],
])('%j is refused with its place', async (options, message) => {
  await expect(planCrawl({ start: A, ...options })).rejects.toThrow(message);
});

test('the portable schema has a JSON Schema, and no option that needs a disk', () => {
  const schema = crawlOptionsSchema(z);
  expect(z.toJSONSchema(schema).required).toEqual(['start']);
  expect(schema.safeParse({ start: A, mirror: 'site' }).success).toBe(false);
});

test('every regular expression goes through the given compiler', async () => {
  const sources = [];
  const compilePattern = (source) => sources.push(source) && new RegExp(source);
  const tables = { t: { match: 'c', schema: { fields: { a: { pattern: 'd' } } } } };
  const options = {
    start: A,
    include: 'a',
    exclude: 'b',
    tables,
    next: { select: 'a', match: 'e' },
    rewrite: [{ pattern: 'f', with: '' }],
  };
  await planCrawl(options, { compilePattern });
  expect([...new Set(sources)].sort().join('')).toBe('abcdef');
});

async function planJob(text, variables = {}) {
  const job = await parseJob(text, { name: 'job', variables });
  return planCrawl(job.options).catch((error) => Promise.reject(job.locate(error)));
}

const variable = (text) => `$\{${text}}`;

test.each([
  [`start: ${A}\ndepht: 2`, 'job:2:1: depht: is not an option'],
  [
    `start: ${A}\r\ntables:\r\n  t:\r\n    schema:\r\n      fields:\r\n        a: { type: money }`,
    'job:6:14: Invalid schema',
  ],
  [`{\n\t"start": ["${A}",\n\t\t"nope"]\n}`, 'job:3:3: start[1]'],
  [`start: ${A}\nstart: ${A}`, 'job:2:1: Map keys must be unique'],
  [
    `start: ${A}\nheaders:\n  x: ${variable('TOKEN')}`,
    'job:3:3: headers.x: the environment variable TOKEN is not set.',
  ],
  [`start: ${A}\nexpect: #account`, 'job:2:1: expect: has no value'],
  [`start: ${A}\ntables:\n  t:\n    schema:\n      each: #list li\n      fields: { a: a }`, 'job:5:7: '],
  ['- a', 'job:1:1: a job is a set of options'],
])('a mistake in the job %j has its line and column', async (text, message) => {
  await expect(planJob(text)).rejects.toThrow(message);
});

test('a variable is filled in as text, and cannot add options', async () => {
  const text = `start: ${A}\nheaders:\n  a: ${variable('A')}\n  b: ${variable('B:-none')}\n  c: $${variable('A')}`;
  const { options } = await planJob(text, { A: 'x\ndepth: 9' });
  expect(options.headers).toEqual({ a: 'x\ndepth: 9', b: 'none', c: variable('A') });
});
