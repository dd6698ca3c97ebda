// `parseXml` beside htmlparser2, on real feeds where they are at hand, and on a generated sitemap.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument } from 'htmlparser2';
import { parseXml } from '../dist/index.js';
import { dataFolder, totalBytes } from './support/pages.js';
import { overPages, race } from './support/race.js';
import { readHtmlparser2, readTrawlet } from './support/read-tree.js';

const options = { encoding: 'utf-8', onIssue() {} };
const decoder = new TextDecoder();
const encode = (text) => ({ bytes: new TextEncoder().encode(text) });

async function compare(title, documents) {
  const theirs = ({ bytes }) => parseDocument(decoder.decode(bytes), { xmlMode: true });
  await race(`parseXml, ${title}`, totalBytes(documents), {
    trawlet: overPages(documents, ({ bytes }) => parseXml(bytes, options).children.length && 1),
    htmlparser2: overPages(documents, (document) => theirs(document).children.length && 1),
  });
  await race(`parseXml, then every text and attribute, ${title}`, totalBytes(documents), {
    trawlet: overPages(documents, ({ bytes }) => readTrawlet(parseXml(bytes, options))),
    htmlparser2: overPages(documents, (document) => readHtmlparser2(theirs(document))),
  });
}

const feeds = join(dataFolder, 'feeds/real');
if (existsSync(feeds)) {
  const documents = readdirSync(feeds)
    .filter((name) => name.endsWith('.xml'))
    .map((name) => encode(parseXml(readFileSync(join(feeds, name)), { onIssue() {} }).outerHtml()));
  await compare('real feeds, 20 times each', Array(20).fill(documents).flat());
}

const entry = (i) =>
  `  <url><loc>https://a.test/products/item-${i}?colour=red&amp;size=${i % 9}</loc><lastmod>2026-03-04</lastmod></url>\n`;
await compare('a sitemap of 50,000 pages', [
  encode(`<urlset>\n${Array.from({ length: 50_000 }, (_, i) => entry(i)).join('')}</urlset>`),
]);
