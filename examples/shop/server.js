import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { createCatalog } from './catalog.js';
import { apiPage, robotsText, rssFeed, sitemap } from './feeds.js';
import { logoImage, productImage } from './images.js';
import { aboutPage, cartPage, detailPage, homePage, listPage, notFoundPage } from './pages.js';
import { twinRoutes } from './twin.js';

const HTML = 'text/html; charset=utf-8';
const SVG = 'image/svg+xml';

/** Each route is a path pattern, a media type, and a function that gives the body, or null for a 404. */
function createRoutes(catalog) {
  const ofProduct =
    (render) =>
    (_url, [, id]) => {
      const product = catalog.find(Number(id));
      return product && render(product);
    };
  const list = (url) => {
    const number = Number(url.searchParams.get('page') ?? 1);
    return Number.isInteger(number) && number >= 1 && number <= catalog.pageCount ? listPage(catalog, number) : null;
  };
  const api = (url) => {
    const page = apiPage(catalog, url.searchParams);
    return page && JSON.stringify(page);
  };
  return [
    [/^\/$/, HTML, () => homePage(catalog)],
    [/^\/products$/, HTML, list],
    [/^\/products\/(\d+)$/, HTML, ofProduct(detailPage)],
    [/^\/about$/, HTML, aboutPage],
    [/^\/cart$/, HTML, cartPage],
    [/^\/style\.css$/, 'text/css', () => readFileSync(new URL('style.css', import.meta.url), 'utf8')],
    [/^\/images\/logo\.svg$/, SVG, logoImage],
    [/^\/images\/(\d+)\.svg$/, SVG, ofProduct(productImage)],
    [/^\/robots\.txt$/, 'text/plain', (url) => robotsText(url.origin)],
    [/^\/sitemap\.xml$/, 'application/xml', (url) => sitemap(catalog, url.origin)],
    [/^\/feed\.xml$/, 'application/rss+xml', (url) => rssFeed(catalog, url.origin)],
    [/^\/api\/products$/, 'application/json', api],
  ];
}

function respond(routes, url) {
  for (const [pattern, type, render] of routes) {
    const match = pattern.exec(url.pathname);
    const body = match && render(url, match);
    if (body) return { status: 200, type, body };
  }
  return { status: 404, type: HTML, body: notFoundPage() };
}

/**
 * Serves the shop on loopback. `latency` delays each reply by that many ms, and `scripted` serves its twin,
 * whose pages a script builds. The result has the shop's `url` (with no
 * trailing slash), its `catalog`, the path of each request so far in `requests`, and `close()`.
 */
export async function startShop({
  port = 0,
  host = '127.0.0.1',
  products = 48,
  pageSize = 12,
  latency = 0,
  scripted = false,
} = {}) {
  const catalog = createCatalog(products, pageSize);
  const routes = [...(scripted ? twinRoutes(catalog, HTML) : []), ...createRoutes(catalog)];
  const requests = [];
  const server = createServer().listen(port, host);
  await once(server, 'listening');
  const url = `http://${host}:${server.address().port}`;
  server.on('request', async (request, response) => {
    requests.push(request.url);
    if (latency > 0) await setTimeout(latency);
    const { status, type, body } = respond(routes, URL.parse(request.url, url) ?? new URL('/404', url));
    const caching = /css|javascript/.test(type) && { 'cache-control': 'max-age=600' };
    response.writeHead(status, { 'content-type': type, ...caching }).end(String(body));
  });
  const close = () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
  return { url, catalog, requests, close };
}
