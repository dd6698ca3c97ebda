import type { Node } from '../../dom/node.js';
import { resolverOf } from './addresses.js';
import { findWhere, groupValues, named } from './elements.js';

/** Content by lower-case name. A name that occurs with several contents has a list. */
export type MetaTags = Record<string, string | string[]>;

// https://ogp.me: its own prefix, and those of the object types.
const OPEN_GRAPH = /^(?:og|article|book|music|product|profile|video):/;
const OPEN_GRAPH_URL = /^og:(?:url|(?:image|video|audio)(?::url|:secure_url)?)$/;

function metaPairs(root: Node): [name: string, content: string][] {
  return findWhere(root, named('meta')).flatMap((meta): [string, string][] => {
    const content = meta.getAttribute('content');
    const charset = meta.getAttribute('charset');
    if (content === null) return charset === null ? [] : [['charset', charset]];
    const names = [
      meta.getAttribute('name', ''),
      meta.getAttribute('http-equiv', ''),
      meta.getAttribute('property', ''),
    ];
    return [...new Set(names.map((name) => name.trim().toLowerCase()))].flatMap((name) =>
      name ? [[name, content.trim()]] : [],
    );
  });
}

/** The meta tags that have a `name`, a `property`, an `http-equiv` or a `charset`. */
export function extractMetaTags(root: Node): MetaTags {
  const groups = Object.entries(groupValues(metaPairs(root)));
  return Object.fromEntries(groups.map(([name, all]) => [name, new Set(all).size === 1 ? all[0] : all]));
}

/** The values of each Open Graph property, in order. */
export function readOpenGraph(root: Node, baseUrl: string | undefined): Record<string, string[]> {
  const resolve = resolverOf(root, baseUrl);
  const pairs = metaPairs(root).filter(([name]) => OPEN_GRAPH.test(name));
  return groupValues(
    pairs.map(([name, value]) => [name, (value && OPEN_GRAPH_URL.test(name) && resolve(value)) || value]),
  );
}
