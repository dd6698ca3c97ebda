import { extractMarkdown, extractTableRecords, extractTables, LimitError, parseHtml } from 'trawlet';
import { expect, test } from 'vitest';

const cells = (html) =>
  extractTables(parseHtml(`<table>${html}</table>`)).map((rows) => rows.map((row) => row.join('|')));
const records = (html) => extractTableRecords(parseHtml(`<table>${html}</table>`))[0];

test.each([
  ['<tr><th rowspan=2>N<td>1<td>2<tr><td colspan=2>3', [['N|1|2', 'N|3|3']]],
  ['<tr><td>a<td>b<td rowspan=2>c<tr><td>d', [['a|b|c', 'd||c']]],
  ['<tbody><tr><td rowspan=0>a<td>1<tr><td>2<tbody><tr><td rowspan=9>b', [['a|1', 'a|2', 'b']]],
  ['<tr><td colspan=0>a<td colspan=-1>b<td colspan="2px">c<td rowspan=x>d', [['a|b|c|c|d']]],
  ['<tfoot><tr><td>foot<tbody><tr><td>body<thead><tr><td>head', [['head', 'body', 'foot']]],
  ['<tr><td>a<table><tr><td>inner</table>b<td>c', [['a b|c'], ['inner']]],
])('%s has the cells %j', (html, tables) => {
  expect(cells(html)).toEqual(tables);
});

test('records are keyed by the header, with headers above each other joined', () => {
  const html = `<tr><th colspan=3>Title<tr><th rowspan=2>Name<th colspan=2>Size<tr><th>W<th>H
    <tr><th>a<td>1<td>2<tr><th>Name<th colspan=2>Size<tr><td>b<td>3<td>4`;
  expect(records(html)).toEqual([
    { Name: 'a', 'Size W': '1', 'Size H': '2' },
    { Name: 'b', 'Size W': '3', 'Size H': '4' },
  ]);
});

test('no cell is lost to a header that is blank, repeated, missing or __proto__', () => {
  const [record] = records('<tr><td>a<td>a<td><td>__proto__<tr><td>1<td>2<td>3<td>4<td>5');
  expect(Object.entries(record)).toEqual([
    ['a', '1'],
    ['a_2', '2'],
    ['column_3', '3'],
    ['__proto__', '4'],
    ['column_5', '5'],
  ]);
});

test('labels beside values are one record', () => {
  expect(records('<tr><th>UPC<td>a1<tr><th>Tax<td>0')).toEqual([{ UPC: 'a1', Tax: '0' }]);
});

test('spans that would take gigabytes are refused, while Markdown keeps their text', () => {
  const wide = parseHtml(`<table><tr>${'<td colspan=1000 rowspan=0>x'.repeat(500)}${'<tr>'.repeat(5000)}</table>`);
  expect(() => extractTables(wide)).toThrow(LimitError);
  expect(extractMarkdown(wide).match(/x/g)).toHaveLength(500);
  const long = parseHtml(`<table><tr><td colspan=1000 rowspan=0>${'x'.repeat(100_000)}${'<tr>'.repeat(100)}</table>`);
  expect(() => extractTables(long)).toThrow(/maxSpannedCells/);
});

test('cells that do not span count toward no limit', () => {
  expect(extractTables(parseHtml(`<table>${'<tr><td>1<td>2'.repeat(50)}`), { maxSpannedCells: 0 })[0]).toHaveLength(50);
});
