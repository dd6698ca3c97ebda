import { listPath } from './catalog.js';
import { markup } from './markup.js';

const FEED_LENGTH = 20;

export const robotsText = (origin) => `User-agent: *\nDisallow: /cart\n\nSitemap: ${origin}/sitemap.xml\n`;

export function sitemap(catalog, origin) {
  const lists = Array.from({ length: catalog.pageCount }, (_, index) => listPath(index + 1));
  const details = catalog.slice(0, catalog.size).map((product) => product.path);
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${['/', '/about', ...lists, ...details].map((path) => markup`<url><loc>${origin}${path}</loc></url>\n`)}</urlset>
`;
}

export function rssFeed(catalog, origin) {
  const item = (product) => markup`<item>
  <title>${product.name}</title>
  <link>${origin}${product.path}</link>
  <guid isPermaLink="false">${product.sku}</guid>
  <pubDate>${new Date(product.added).toUTCString()}</pubDate>
  <description>${product.description}</description>
</item>
`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel>
<title>Harbour Supply: new products</title>
<link>${origin}/</link>
<description>The latest additions to the shop.</description>
${catalog
  .slice(Math.max(0, catalog.size - FEED_LENGTH), FEED_LENGTH)
  .reverse()
  .map(item)}</channel></rss>
`;
}

/** A page of the JSON API, by `page` number or by the `cursor` of the page before. Past the end it is empty. */
export function apiPage(catalog, query) {
  const page = Number(query.get('cursor')?.replace('c', '') ?? query.get('page') ?? 1);
  if (!Number.isInteger(page) || page < 1) return null;
  const hasNext = page < catalog.pageCount;
  return {
    products: catalog.page(page),
    page,
    total: catalog.size,
    next: hasNext ? `/api/products?page=${page + 1}` : null,
    nextCursor: hasNext ? `c${page + 1}` : null,
  };
}
