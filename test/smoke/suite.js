// The checks that every runtime must pass, against the installed package and the example shop. Each gives the value
// found and the value expected, so that the suite needs no test library.
import {
  Client,
  crawl,
  DownloadError,
  ExportStream,
  extract,
  LinkStream,
  links,
  parseHtml,
  parseXml,
  select,
  TokenizerStream,
} from 'trawlet';
import { SHOP } from './shop.js';

const bytesOf = (latin1) => Uint8Array.from(latin1, (character) => character.charCodeAt(0));
const streamOf = (text) => new Response(text).body;
const textIn = (encoding, latin1) => parseHtml(bytesOf(latin1), { encoding }).getText();

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

export const checks = {
  'a tree is built as in a browser': () => [
    parseHtml('<table><tr><td><b>1<p>2</b>3').find('body').innerHtml(),
    '<table><tbody><tr><td><b>1</b><p><b>2</b>3</p></td></tr></tbody></table>',
  ],
  'XML keeps its case': () => [parseXml('<Feed><Item>a &amp; b</Item></Feed>').find('Item').getText(), 'a & b'],
  'select reads a Response': async (shop) => [
    (await collect(select(await fetch(`${shop}/products`), '.product'))).length,
    SHOP.pageSize,
  ],
  'the stream forms work with pipeThrough': async () => {
    const found = await collect(streamOf('<a href=/a>').pipeThrough(new LinkStream({ url: 'https://a.test/' })));
    const tokens = await collect(streamOf('<p>a</p>').pipeThrough(new TokenizerStream()));
    return [
      [found[0].url, tokens.flat().length],
      ['https://a.test/a', 3],
    ];
  },
  'legacy encodings are decoded': () => [
    [
      textIn('windows-1252', '\x80'),
      textIn('shift_jis', '\x93\xfa'),
      textIn('euc-kr', '\x81\x41'),
      textIn('iso-8859-16', '\xba'),
    ],
    ['€', '日', '갂', 'ș'],
  ],
  "a link's query is written in the page's encoding": async () => {
    const page = bytesOf('<meta charset=shift_jis><a href="/\x93\xfa?q=\x93\xfa">');
    const [link] = await collect(links(page, { url: 'https://a.test/' }));
    return [link?.url, 'https://a.test/%E6%97%A5?q=%93%FA'];
  },
  'a schema converts numbers and dates': async () => {
    const fields = { price: { select: 'b', type: 'number' }, day: { select: 'i', type: 'date' } };
    const records = await collect(extract('<b>1.250,50 €</b><i>3. März 2024</i>', { locale: 'de-DE', fields }));
    return [records, [{ price: 1250.5, day: '2024-03-03' }]];
  },
  'a schema reads JSON': async () => {
    const schema = { each: '$.items[?@.n > 1]', fields: { n: { select: 'n', type: 'int' } } };
    const records = extract('{"items":[{"n":1},{"n":2}]}', schema, { contentType: 'application/json' });
    return [await collect(records), [{ n: 2 }]];
  },
  'records are exported as CSV': async () => {
    const csv = new ExportStream({ format: 'csv' });
    const writer = csv.writable.getWriter();
    writer.write({ name: 'a,b' });
    writer.close();
    return [(await new Response(csv.readable).text()).trim().split(/\r?\n/), ['name', '"a,b"']];
  },
  'an error is of its exported class': async (shop) => {
    const error = await new Client().fetch(`${shop}/missing`).catch((thrown) => thrown);
    return [error instanceof DownloadError && error.status, 404];
  },
  'the client fetches a page': async (shop) => {
    const page = await new Client().fetch(`${shop}/products`);
    return [
      [page.response.status, page.markdown().includes(`](${shop}/products/1)`)],
      [200, true],
    ];
  },
  'a crawl follows the pages of a list': async (shop) => {
    const tables = { products: { schema: { each: '.product', fields: { name: 'h3' } } } };
    const events = await collect(crawl({ start: `${shop}/products`, next: 'a.next', tables }));
    return [events.filter(({ type }) => type === 'record').length, SHOP.products];
  },
};

/** Runs checks, and gives each one's name with "ok" or with what went wrong. */
export async function runChecks(chosen, shop) {
  const report = {};
  for (const [name, check] of Object.entries(chosen)) {
    try {
      const [found, expected] = (await check(shop)).map((value) => JSON.stringify(value));
      report[name] = found === expected ? 'ok' : `found ${found}, expected ${expected}`;
    } catch (error) {
      report[name] = String(error.stack ?? error);
    }
  }
  return report;
}
