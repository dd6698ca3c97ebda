import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LimitError, ParserError, parseDocument, parseXml, select } from '../../src/index.js';
import { CHUNKINGS, chunked } from '../support/chunks.js';
import { dataPath, describeWith } from '../support/requirements.js';

function asData(element) {
  const children = [];
  for (const child of element.children) {
    if (child.isElement) children.push(asData(child));
    else if (child.tag === null && typeof children.at(-1) === 'string') children[children.length - 1] += child.text;
    else if (child.tag === null) children.push(child.text);
  }
  return { name: element.tag, attributes: element.attributes, children };
}

const texts = async (source, selector, options) =>
  (await select(source, selector, { format: 'xml', ...options }).toArray()).map((node) => node.getText());

describeWith(['data'], 'public XML', () => {
  test.each(CHUNKINGS)('every conformance document gives its tree, %s', async (_, size) => {
    const cases = JSON.parse(readFileSync(dataPath('xml/cases.json'), 'utf8'));
    expect(cases.length).toBe(53);
    for (const { file, root } of cases) {
      const bytes = readFileSync(dataPath('xml', file));
      expect.soft(asData(parseXml(bytes).find(':root')), file).toEqual(root);
      const [streamed] = await select(chunked(bytes, size), ':root', { format: 'xml' }).toArray();
      expect.soft(asData(streamed), file).toEqual(root);
    }
  });

  test('real feeds are read in their own encodings', async () => {
    const names = readdirSync(dataPath('feeds/real')).filter((name) => name.endsWith('.xml'));
    const malformed = [];
    expect(names.length).toBe(21);
    for (const name of names) {
      const bytes = readFileSync(dataPath('feeds/real', name));
      const titles = await texts(chunked(bytes, 1000), 'title', { onIssue: () => malformed.push(name) });
      const label = name.split('--')[0].replace(/-(hungarian|bulgarian|russian|hebrew|greek|turkish|arabic|thai)$/, '');
      expect.soft(titles, name).toEqual(
        parseXml(bytes, { encoding: label, onIssue: () => {} })
          .findAll('title')
          .map((node) => node.getText()),
      );
      expect.soft(titles.join(), name).not.toContain('\uFFFD');
      expect.soft(titles.length, name).toBeGreaterThan(1);
    }
    // This one was saved cut off.
    expect(malformed).toEqual(['iso-8859-5-russian--aviaport.ru.xml']);
  });

  test('well-formed feeds survive being written out and read again', () => {
    const names = readdirSync(dataPath('feeds/wellformed'), { recursive: true }).filter((name) =>
      name.endsWith('.xml'),
    );
    expect(names.length).toBe(70);
    for (const name of names) {
      const root = parseXml(readFileSync(dataPath('feeds/wellformed', name))).find(':root');
      expect(asData(parseXml(root.outerHtml()).find(':root')), name).toEqual(asData(root));
    }
  });
});

const FEED = `<?xml version="1.0"?><rss xmlns:dc="d" xmlns:atom="a"><channel><atom:link href="/self"/><item>
  <link>https://a.test/1?a=1&amp;b</link><pubDate>now</pubDate><dc:creator><![CDATA[A & <B>]]]></dc:creator></item></channel></rss>`;

describe.each(CHUNKINGS)('a feed read %s', (_, size) => {
  test.each([
    ['item > link', ['https://a.test/1?a=1&b']],
    ['link', ['https://a.test/1?a=1&b']],
    ['pubDate', ['now']],
    ['pubdate', []],
    ['dc\\:creator', ['A & <B>]']],
    ['atom\\:link[href]:empty + item > :first-child + *', ['now']],
    ['[HREF]', []],
  ])('answers %s', async (selector, expected) => {
    expect(await texts(chunked(FEED, size), selector)).toEqual(expected);
  });

  test('expands its own entities, markup included', async () => {
    const xml =
      '<!DOCTYPE r [<!-- ]> --><!ENTITY my:é-n "x"><!ENTITY b "<b t=\'&my:é-n;\'>&my:é-n;&amp;</b>">]><r>&b;&b;</r>';
    expect(await texts(chunked(xml, size), 'r > b[t=x]')).toEqual(['x&', 'x&']);
  });
});

test.each([
  [{ contentType: 'application/rss+xml; charset=utf-8' }, 'u'],
  [{ contentType: 'text/xml' }, 'u'],
  [{ contentType: 'application/octet-stream', url: 'https://a.test/feed.XML?x=1' }, 'u'],
  [{ format: 'xml', contentType: 'text/html' }, 'u'],
  [{ contentType: 'text/html', url: 'https://a.test/feed.xml' }, ''],
  [{ url: 'https://a.test/?file=feed.xml' }, ''],
  [{ url: 'https://a.xml' }, ''],
])('the format follows %j', (options, expected) => {
  expect(parseDocument('<item><link>u</link></item>', options).find('link').getText()).toBe(expected);
});

test("a feed may use HTML's entities and a bare ampersand", () => {
  expect(parseXml('<t>a&nbsp;&amp;nbsp; Q&A &copy=1 &unknown; &#146;</t>').getText()).toBe(
    'a\u00a0&nbsp; Q&A &copy=1 &unknown; \u0092',
  );
});

test('an XHTML page has HTML elements, and its self-closing script ends', () => {
  const page = parseXml(
    '<html xmlns="http://www.w3.org/1999/xhtml"><script/><a href="/">x</a><svg xmlns="http://www.w3.org/2000/svg"><a viewBox="1\n2"/></svg></html>',
  );
  expect([page.find('svg > a').namespace, page.find('svg > a').attributes]).toEqual(['svg', { viewBox: '1 2' }]);
  expect(page.find('html > A:link').getText()).toBe('x');
});

test.each([
  ['<a><b></a>', /in a > b: <\/a> comes before <\/b>/],
  ['<a><b>cut', /ends before <\/b>/],
  ['<a><b c="', /middle of a tag/],
  ['<a/><b/>', /<b> follows the root/],
  ['Warning: oops <a/>', /text outside the root/],
  ['<a>1 < 2</a>', /&lt;/],
  ['', /no element/],
  ['<!DOCTYPE a [<!ENTITY x "&y;"><!ENTITY y "&x;">]><a>&x;</a>', /refers to itself/],
])('malformed XML says what is wrong: %s', (xml, message) => {
  expect(() => parseXml(xml)).toThrow(ParserError);
  expect(() => parseXml(xml)).toThrow(message);
});

test('with onIssue, malformed XML is one issue and the rest is read', () => {
  const issues = [];
  const root = parseXml('<r><i>a<br></i><i>b<br></i></r>', { onIssue: (issue) => issues.push(issue.code) });
  expect([root.findAll('r > i').length, issues]).toEqual([2, ['malformed_xml']]);
});

test('an external entity is left empty and reported', () => {
  const issues = [];
  const xml = `<!DOCTYPE a [<!ENTITY x SYSTEM "${import.meta.url}">]><a>[&x;]</a>`;
  expect(parseXml(xml, { onIssue: (issue) => issues.push(issue.message) }).getText()).toBe('[]');
  expect(issues).toEqual([expect.stringContaining('never fetched')]);
});

test('entities that multiply are refused', () => {
  const levels = Array.from({ length: 12 }, (_, i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`).join('');
  const parse = () => parseXml(`<!DOCTYPE a [<!ENTITY e0 "ha">${levels}]><a>&e12;</a>`);
  expect(parse).toThrow(LimitError);
  expect(parse).toThrow(/maxEntityExpansion/);
});
