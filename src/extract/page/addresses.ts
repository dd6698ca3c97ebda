import { documentInfo } from '../../dom/document.js';
import type { Node } from '../../dom/node.js';
import { imageSources } from '../image-sources.js';
import { createResolver, type Resolver } from '../resolve-url.js';
import { findWhere, firstWhere, named, rootOf } from './elements.js';

/** The address of the page that holds `node`, unless the caller gave one. */
export function pageUrlOf(node: Node, baseUrl: string | undefined): string | undefined {
  return baseUrl || documentInfo(node)?.url || undefined;
}

/** Resolves as the page that holds `node` does. Where the page has no address, a relative one stays as written. */
export function resolverOf(node: Node, baseUrl?: string): Resolver {
  const url = pageUrlOf(node, baseUrl);
  const isBase = (element: Node): boolean =>
    element.tag === 'base' && element.namespace === 'html' && element.hasAttribute('href');
  const baseHref = firstWhere(rootOf(node), isBase)?.getAttribute('href') ?? null;
  const resolve = createResolver(url, baseHref, documentInfo(node)?.encoding ?? 'utf-8');
  return url === undefined ? (href) => resolve(href) ?? href.trim() : resolve;
}

function resolveAll(hrefs: string[], resolve: Resolver): string[] {
  return hrefs.map((href) => resolve(href)).filter((url) => url !== null);
}

/** The URL of each `a` and `area`, in document order. `baseUrl` is the page's address; its `<base>` still applies. */
export function extractLinks(root: Node, baseUrl?: string): string[] {
  const anchors = findWhere(root, (node) => (node.tag === 'a' || node.tag === 'area') && node.hasAttribute('href'));
  return resolveAll(
    anchors.map((anchor) => anchor.getAttribute('href', '')),
    resolverOf(root, baseUrl),
  );
}

/** The URL of each image, once: `src`, `srcset`, a picture's sources and lazy-loaded ones, but no `data:` URL. */
export function extractImages(root: Node, baseUrl?: string): string[] {
  const isImage = named('img');
  const images = findWhere(root, (node) => isImage(node) || (node.tag === 'source' && node.parent?.tag === 'picture'));
  return [...new Set(resolveAll(images.flatMap(imageSources), resolverOf(root, baseUrl)))];
}
