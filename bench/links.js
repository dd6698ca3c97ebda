// `links` beside htmlparser2, and under Bun beside its HTMLRewriter. Runs on Node, Deno and Bun.
import { Parser } from 'htmlparser2';
import { resolves, rewriterLinks, trawletLinks } from './support/contenders.js';
import { loadPages, totalBytes } from './support/pages.js';
import { chunksOf, feedText, overPages, race } from './support/race.js';

async function htmlparser2Links({ bytes }) {
  let count = 0;
  const onopentag = (name, { href }) => {
    if ((name === 'a' || name === 'area') && href !== undefined) count += resolves(href);
  };
  await feedText(bytes, new Parser({ onopentag }));
  return count;
}

const pages = loadPages();
const contenders = {
  trawlet: overPages(pages, ({ bytes }) => trawletLinks(chunksOf(bytes))),
  htmlparser2: overPages(pages, htmlparser2Links),
};
if (globalThis.HTMLRewriter)
  contenders.HTMLRewriter = overPages(pages, ({ bytes }) => rewriterLinks(new Response(bytes)));
await race(`links, resolved, in ${pages.length} pages`, totalBytes(pages), contenders);
