import { readFileSync } from 'node:fs';
import { ConversionError, extractStructuredData, parseHtml } from 'trawlet';
import { expect, test } from 'vitest';
import { dataPath, describeWith } from '../../support/requirements.js';

function read(html, url) {
  const issues = [];
  return { ...extractStructuredData(parseHtml(html), url, (issue) => issues.push(issue)), issues };
}
const block = (json) => `<script type="application/ld+json">${json}</script>`;

test('a broken JSON-LD block is an issue, and the others are read', () => {
  const html = block('{"a":') + block('{"b":1}') + block('[{"c":2}]');
  expect(read(html)).toMatchObject({
    jsonLd: [{ b: 1 }, { c: 2 }],
    issues: [{ code: 'invalid_json_ld', text: '{"a":' }],
  });
  expect(() => extractStructuredData(parseHtml(html))).toThrow(ConversionError);
});

test('slips that leave no doubt are mended, and never inside a string', () => {
  const json = '/*<![CDATA[*/ {"url":"https://a.test/*x*/", "t":"a,]\n", // note\n "l":[1,],}; //]]>';
  expect(read(block(json) + block(' '))).toMatchObject({
    jsonLd: [{ url: 'https://a.test/*x*/', t: 'a,]\n', l: [1] }],
    issues: [],
  });
});

test('a block too deep to be written out again is an issue', () => {
  const { jsonLd, issues } = read(block('['.repeat(20_000) + ']'.repeat(20_000)));
  expect([jsonLd, issues.length]).toEqual([[], 1]);
});

test('Open Graph keeps every value, with absolute URLs', () => {
  const html =
    '<meta property=og:image content=/a><meta name=og:image content=/b><meta property=og:title content=/t><meta name=author content=x>';
  expect(read(html, 'https://a.test/').openGraph).toEqual({
    'og:image': ['https://a.test/a', 'https://a.test/b'],
    'og:title': ['/t'],
  });
});

test('an item with an itemprop and no owner is kept, and a circle of references ends', () => {
  const html =
    '<div id=a itemprop=main itemscope><div itemprop=__proto__ itemscope itemref=a><b itemprop=n>1</b></div></div>';
  expect(JSON.stringify(read(html.replace(' itemref=a', '')).microdata)).toBe(
    '[{"properties":{"__proto__":[{"properties":{"n":["1"]}}]}}]',
  );
  expect(read(`<p itemscope itemref=a></p>${html}`).microdata[0].properties.main).toHaveLength(1);
});

test('references that double at each level are an issue', () => {
  const levels = Array.from({ length: 40 }, (_, n) => `<p id=i${n} itemscope itemprop="a b" itemref=i${n + 1}></p>`);
  expect(read(`<p itemscope itemref=i0></p>${levels.join('')}`).issues).toMatchObject([
    { code: 'microdata_too_large' },
  ]);
});

describeWith(['data'], "extruct's samples", () => {
  const file = (name) => readFileSync(dataPath('structured', name), 'utf8');
  // extruct keeps line breaks in text, leaves URLs as written, and writes a single value without its list.
  function normalize(value) {
    if (typeof value === 'string') return value.replace(/\s+/g, ' ').trim().replace(/\/$/, '');
    if (value.valueName) return `${value.valueRequired ? 'required ' : ''}name=${value.valueName}`;
    const properties = Object.entries(value.properties ?? {}).map(([name, values]) => [
      name,
      [values].flat().map(normalize),
    ]);
    return { type: [value.type ?? []].flat(), id: value.id, properties: Object.fromEntries(properties) };
  }
  const checks = {
    'json-ld': (data, expected) => expect(data.jsonLd).toEqual(expected.items?.flat() ?? expected),
    microdata: (data, expected) => expect(data.microdata.map(normalize)).toEqual(expected.map(normalize)),
    opengraph(data, expected) {
      const pairs = Object.entries(data.openGraph).flatMap(([name, values]) => values.map((value) => [name, value]));
      const own = expected.flatMap(({ properties }) => properties).filter(([name]) => !name.startsWith('fb:'));
      expect(pairs.sort()).toEqual(own.sort());
    },
  };
  const corrections = {
    // The standard does not look inside an item that `itemref` names; extruct takes that item's properties too.
    'schema.org-product-ref.microdata.json'({ microdata: [{ properties }] }) {
      delete properties.prop3;
      properties.image.pop();
    },
    // This sample is about RDFa, whose prefixes and full property addresses are not Open Graph.
    'songkick-elysianfields_1.combined.json'(results) {
      delete results.opengraph;
    },
  };

  test('each gives the expected JSON-LD, microdata and Open Graph', () => {
    const cases = JSON.parse(file('cases.json'));
    expect(cases).toHaveLength(26);
    for (const { syntax, html, expected, baseUrl } of cases) {
      const data = read(file(html), baseUrl ?? undefined);
      const results = syntax === 'combined' ? JSON.parse(file(expected)) : { [syntax]: JSON.parse(file(expected)) };
      corrections[expected]?.(results);
      for (const [name, check] of Object.entries(checks)) if (name in results) check(data, results[name]);
      expect(data.issues).toEqual([]);
    }
  });
});

test('an id in JSON-LD that a number cannot hold keeps its digits', () => {
  const page = parseHtml('<script type=application/ld+json>{"sku":12345678901234567891}</script>');
  expect(extractStructuredData(page).jsonLd).toEqual([{ sku: '12345678901234567891' }]);
});
