import { parseHtml, suggestSchema } from 'trawlet';
import { reseed } from './filler.js';

function isWithin(node, outer) {
  for (let at = node; at; at = at.parent) if (at === outer) return true;
  return false;
}

/**
 * Suggests a schema for a layout. It is a hit if nine in ten of its records, and of the true ones, pair off. A record
 * may be a box around the true one or inside it, as long as it has about the same text.
 */
export function suggestFor(layout, seed = 1) {
  reseed(seed);
  const [truth, markup, next] = layout();
  const root = parseHtml(markup, { url: 'https://a.test/' });
  const [first] = suggestSchema(root);
  const [wanted, found] = [root.findAll(truth), first ? root.findAll(first.schema.each) : []];
  const size = (node) => node.getText().replace(/\s/g, '').length;
  const same = (a, b) =>
    (isWithin(a, b) || isWithin(b, a)) && Math.min(size(a), size(b)) >= 0.8 * Math.max(size(a), size(b));
  const pairs = wanted.filter((node) => found.some((other) => same(node, other))).length;
  return { ...first, root, markup, wantedNext: next, hit: pairs >= 0.9 * Math.max(wanted.length, found.length) };
}
