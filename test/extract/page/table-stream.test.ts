import { extractTableRecords, LimitError, NodeNotFound, parseHtml, tableRows } from 'trawlet';
import { expect, test } from 'vitest';

const encode = (text) => new TextEncoder().encode(text);
const lines = async (...args) => (await tableRows(...args).toArray()).map((row) => row.join('|'));

test('a streamed table has the names and cells of the same table read whole, however it is cut', async () => {
  const html = `<table><tr><th colspan=3>Title<tr><th rowspan=2>Name<th colspan=2>Size<tr><th>W<th>H
    <tr><td rowspan=2>a<td>1<table><tr><td>inner</table><td>2<tr><td colspan=2>3
    <tr><th>Name<th colspan=2>Size<tr><tr><td>b<td>4<td>5</table><table><tr><td>next</table>`;
  const expected = ['Name|Size W|Size H', 'a|1|2', 'a|3|3', 'b|4|5'];
  async function* bytes() {
    for (const byte of encode(html)) yield Uint8Array.of(byte);
  }
  expect(await lines(html)).toEqual(expected);
  expect(await lines(bytes(), 'table', { maxHoldBytes: 0 })).toEqual(expected);
  expect(extractTableRecords(parseHtml(html))[0].map((row) => Object.values(row).join('|'))).toEqual(expected.slice(1));
});

test('the table may lie inside the match, and need have no header cells', async () => {
  const html = '<table><tr><td>no</table><div id=a><table><tr><td>x<td>x<tr><td>1<tr><td>2<td>3<td>4</table></div>';
  expect(await lines(html, '#a')).toEqual(['x|x_2', '1|', '2|3|4']);
  expect(await lines('<table><tr><th>a<tr><th>b')).toEqual(['a', 'b']);
  await expect(lines(html, '#b')).rejects.toThrow(NodeNotFound);
});

test('the rows of an endless table come while it is read', async () => {
  async function* endless() {
    yield encode('<table><tr><th>n<tr><td rowspan=0>1');
    for (;;) yield encode('<tr><td>2'.repeat(1000));
  }
  let count = 0;
  for await (const row of tableRows(endless(), 'table', { maxKeptBytes: 2e6 })) {
    if (++count < 50_000) continue;
    expect(row).toEqual(['1', '2']);
    break;
  }
  expect(count).toBe(50_000);
});

test('spans that would take gigabytes are refused', async () => {
  const html = `<table><tr>${'<td colspan=1000 rowspan=0>x'.repeat(500)}${'<tr>'.repeat(5000)}`;
  await expect(lines(html)).rejects.toThrow(LimitError);
});
