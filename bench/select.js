// `select` with each match's text, beside htmlparser2 with css-select.
import { compile, selectAll } from 'css-select';
import { textContent } from 'domutils';
import { DomHandler, Parser } from 'htmlparser2';
import { trawletSelect } from './support/contenders.js';
import { loadPages, totalBytes } from './support/pages.js';
import { chunksOf, feedText, overPages, race } from './support/race.js';

const pages = loadPages();
for (const selector of ['a[href]', 'h1, h2, h3', 'div p', 'ul > li', '.content a', 'li:has(> a):nth-child(odd)']) {
  const query = compile(selector);
  await race(`select ${selector}, with text`, totalBytes(pages), {
    trawlet: overPages(pages, ({ bytes }) => trawletSelect(chunksOf(bytes), selector)),
    'htmlparser2 + css-select': overPages(pages, async ({ bytes }) => {
      const handler = new DomHandler();
      await feedText(bytes, new Parser(handler));
      return selectAll(query, handler.root).filter((match) => textContent(match).length >= 0).length;
    }),
  });
}
