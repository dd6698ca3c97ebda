import { parseHtml, suggestSchema } from 'trawlet';
import { reseed } from './filler.js';

export const url = 'https://a.test/';

function isWithin(node, outer) {
  for (let at = node; at; at = at.parent) if (at === outer) return true;
  return false;
}

const size = (node) => node.getText().replace(/\s/g, '').length;

/**
 * The first suggestion for a page. It is a hit if `share` of its records, and of the true ones, pair off. A record may
 * be a box around the true one or inside it, as long as it has about the same text.
 */
export function judge(root, wanted, share = 0.9) {
  const [first] = suggestSchema(root, { limit: 1 });
  const found = first ? root.findAll(first.schema.each) : [];
  const same = (a, b) =>
    (isWithin(a, b) || isWithin(b, a)) && Math.min(size(a), size(b)) >= 0.8 * Math.max(size(a), size(b));
  const pairs = wanted.filter((node) => found.some((other) => same(node, other))).length;
  return { ...first, hit: pairs > 0 && pairs >= share * Math.max(wanted.length, found.length) };
}

export function suggestFor(layout, seed = 1) {
  reseed(seed);
  const [truth, markup, wantedNext, fields] = layout();
  const root = parseHtml(markup, { url });
  return { ...judge(root, root.findAll(truth)), root, markup, wantedNext, wantedSchema: { each: truth, fields } };
}

/** Puts a layout in the place of a saved page's article, among its menus, teasers and footers. */
export function plant(layout, pageText, seed = 1) {
  reseed(seed);
  const [truth, markup] = layout();
  const [source, root] = [markup, pageText].map((text) => parseHtml(text, { url }));
  const amounts = new Map();
  for (const paragraph of root.findAll('p'))
    amounts.set(paragraph.parent, (amounts.get(paragraph.parent) ?? 0) + size(paragraph));
  const [article, amount] = [...amounts].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (!(amount > 1000)) return undefined;
  const wanted = source.findAll(truth);
  for (const child of article.children) child.remove();
  for (const child of source.find('body').children) article.appendChild(child);
  return { root, wanted };
}
