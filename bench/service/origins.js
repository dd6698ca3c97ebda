import { once } from 'node:events';
import { createServer } from 'node:http';

export async function listen(listener, host = '127.0.0.1') {
  const server = createServer(listener).listen(0, host);
  await once(server, 'listening');
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://${host}:${server.address().port}`, port: server.address().port, close };
}

const FILLER = '<p>Some <b>text</b> that a page has around its links, as pages do.</p>\n'.repeat(60);
const BRANCHES = 8;

/**
 * Sites on `hosts` loopback addresses, with `pages` pages between them. Each page is about 5 kB, holds one record, and
 * links to further pages of its site and to its twin on the next one. `options` crawls them all.
 */
export async function startSites({ hosts, pages, latency = 0 }) {
  const perHost = pages / hosts;
  const served = new Set();
  const waiting = [];
  let requests = 0;
  const pageOf = (host, number) => {
    const children = Array.from({ length: BRANCHES }, (_, index) => number * BRANCHES + index + 1);
    const links = ['/0', ...children.filter((child) => child < perHost).map((child) => `/${child}`)];
    links.push(`${sites[(host + 1) % hosts].url}/${number}`);
    return `<title>Page</title><h1>${host}-${number}</h1>${FILLER}${links.map((url) => `<a href="${url}">link</a>`).join('')}`;
  };
  const listenerOf = (host) => (request, response) => {
    if (request.url === '/robots.txt') return response.writeHead(404).end();
    requests++;
    served.add(`${host}${request.url}`);
    while (waiting[0]?.count <= served.size) waiting.shift().resolve();
    const answer = () =>
      response.writeHead(200, { 'content-type': 'text/html' }).end(pageOf(host, Number(request.url.slice(1))));
    if (latency > 0) setTimeout(answer, latency);
    else answer();
  };
  const sites = await Promise.all(
    Array.from({ length: hosts }, (_, host) => listen(listenerOf(host), `127.0.0.${host + 1}`)),
  );
  return {
    options: {
      start: sites.map(({ url }) => `${url}/0`),
      depth: 'all',
      maxPages: pages,
      tables: { titles: { schema: { fields: { id: 'h1' } } } },
    },
    requests: () => requests,
    /** Resolves once this many different pages have been asked for. */
    reach: (count) => new Promise((resolve) => (count <= served.size ? resolve() : waiting.push({ count, resolve }))),
    close: () => Promise.all(sites.map((site) => site.close())),
  };
}
