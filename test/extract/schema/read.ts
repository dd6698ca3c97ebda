import { extractRecords, parseHtml, parseXml } from 'trawlet';
import { expect } from 'vitest';

export async function* inChunks(text, size) {
  const bytes = new TextEncoder().encode(text);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** A page's records with their issues. They must be the same streamed whole, streamed in pieces, and from the tree. */
export async function readAll(markup, schema, options = {}) {
  const records = await extractRecords(markup, schema, options).toArray();
  expect(await extractRecords(inChunks(markup, 3), schema, options).toArray()).toEqual(records);
  const tree = (options.format === 'xml' ? parseXml : parseHtml)(markup);
  expect(await extractRecords(tree, schema, options).toArray()).toEqual(records);
  return records;
}

/** The data of records that must have no issues. */
export async function read(markup, schema, options) {
  const records = await readAll(markup, schema, options);
  expect(records.flatMap(({ issues }) => issues)).toEqual([]);
  return records.map(({ data }) => data);
}

/** One field's value, followed by the codes of its issues. */
export async function readField(markup, field, options) {
  const [{ data, issues }] = await readAll(markup, { fields: { field } }, options);
  return [data.field, ...issues.map(({ code }) => code)];
}
