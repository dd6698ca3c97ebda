// The work that the Node, Deno, Bun and workerd benchmarks share. Each function gives a count.
import { links, select } from '../../dist/index.js';

export const PAGE_URL = 'https://a.test/folder/page.html';
export const UTF8 = { url: PAGE_URL, encoding: 'utf-8' };

export function resolves(href) {
  try {
    return new URL(href, PAGE_URL).href.length > 0 ? 1 : 0;
  } catch {
    return 0;
  }
}

export async function trawletLinks(source) {
  let count = 0;
  for await (const { url } of links(source, UTF8)) if (url.length > 0) count++;
  return count;
}

export async function trawletSelect(source, selector) {
  let count = 0;
  for await (const match of select(source, selector, UTF8)) if (match.getText().length >= 0) count++;
  return count;
}

export async function rewriterLinks(response) {
  let count = 0;
  const handler = {
    element(element) {
      count += resolves(element.getAttribute('href'));
    },
  };
  await new HTMLRewriter().on('a[href], area[href]', handler).transform(response).arrayBuffer();
  return count;
}

/** HTMLRewriter gives text in pieces, with its references not decoded. Joining the pieces is all that is asked of it. */
export async function rewriterSelect(response, selector) {
  const texts = [];
  const handler = {
    element() {
      texts.push('');
    },
    text({ text }) {
      texts[texts.length - 1] += text;
    },
  };
  await new HTMLRewriter().on(selector, handler).transform(response).arrayBuffer();
  return texts.length;
}
