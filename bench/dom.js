// Whole documents: parsing from bytes, reading every value, queries and serializing.
import { compile, selectAll } from 'css-select';
import { parseDocument } from 'htmlparser2';
import { parseHTML } from 'linkedom';
import { parse as parseWithNodeHtmlParser } from 'node-html-parser';
import { parse, serialize } from 'parse5';
import { parseHtml } from '../dist/index.js';
import { UTF8 } from './support/contenders.js';
import { loadPages, totalBytes } from './support/pages.js';
import { overPages, race } from './support/race.js';
import { readEverything, readHtmlparser2, readTrawlet } from './support/read-tree.js';

const pages = loadPages();
const size = totalBytes(pages);
const decoder = new TextDecoder();
const fromText = (work) => overPages(pages, ({ bytes }) => work(decoder.decode(bytes)));

await race('parseHtml', size, {
  trawlet: overPages(pages, ({ bytes }) => parseHtml(bytes, UTF8).children.length && 1),
  htmlparser2: fromText((text) => parseDocument(text).children.length && 1),
  parse5: fromText((text) => parse(text).childNodes.length && 1),
});

await race('parseHtml, then every text and attribute (the count is of characters)', size, {
  trawlet: overPages(pages, ({ bytes }) => readTrawlet(parseHtml(bytes, UTF8))),
  htmlparser2: fromText((text) => readHtmlparser2(parseDocument(text))),
  'node-html-parser': fromText((text) =>
    readEverything(
      parseWithNodeHtmlParser(text),
      (node) => node.childNodes,
      (node) => (node.nodeType === 3 ? node.text : node.attributes),
    ),
  ),
  linkedom: fromText((text) =>
    readEverything(
      parseHTML(text).document,
      (node) => node.childNodes,
      (node) => (node.nodeType === 3 ? node.data : Array.from(node.attributes ?? [], ({ value }) => value)),
    ),
  ),
});

const SELECTORS = [
  'a[href]',
  'div p',
  'ul > li',
  '.content',
  '#footer a',
  'h2 + p',
  'li:nth-child(odd)',
  '[class*=nav] a',
  'li:has(a)',
];
const queries = SELECTORS.map((selector) => compile(selector));
const own = pages.map(({ bytes }) => parseHtml(bytes, UTF8));
let theirs = pages.map(({ bytes }) => parseDocument(decoder.decode(bytes)));
await race(`findAll, ${SELECTORS.length} selectors`, 0, {
  trawlet: overPages(own, (root) => SELECTORS.reduce((sum, selector) => sum + root.findAll(selector).length, 0)),
  'css-select': overPages(theirs, (root) => queries.reduce((sum, query) => sum + selectAll(query, root).length, 0)),
});

// Measuring the result in bytes makes each engine finish joining its string.
theirs = pages.map(({ bytes }) => parse(decoder.decode(bytes), { scriptingEnabled: false }));
await race('serializing', size, {
  trawlet: overPages(own, (root) => Buffer.byteLength(root.outerHtml())),
  parse5: overPages(theirs, (root) => Buffer.byteLength(serialize(root, { scriptingEnabled: false }))),
});
