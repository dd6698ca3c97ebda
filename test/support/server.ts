import http from 'node:http';
import https from 'node:https';
import { onTestFinished } from 'vitest';

/**
 * Starts a server on loopback. `routes` is a request listener, or an object by path (with or without the query) whose
 * values are HTML, `{ status, headers, body }` or a listener. Other paths get 404. `requests` lists what it has seen.
 */
async function startServer(routes, { host = '127.0.0.1', tls } = {}) {
  const requests = [];
  const listener = async (request, response) => {
    const seen = { method: request.method, path: request.url, headers: request.headers, body: '', at: Date.now() };
    requests.push(seen);
    request.setEncoding('utf8').on('data', (text) => {
      seen.body += text;
    });
    await new Promise((resolve) => request.on('end', resolve));
    const route = typeof routes === 'function' ? routes : (routes[request.url] ?? routes[request.url.split('?')[0]]);
    if (typeof route === 'function') return route(request, response, seen);
    const { status = 200, headers, body } = typeof route === 'string' ? { body: route } : (route ?? { status: 404 });
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
  };
  const server = tls ? https.createServer(tls, listener) : http.createServer(listener);
  await new Promise((resolve) => server.listen(0, host, resolve));
  const { port } = server.address();
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http${tls ? 's' : ''}://${host}:${port}`, port, requests, server, close };
}

/** Like `startServer`, and closed when the current test ends. */
export async function serve(routes, options) {
  const site = await startServer(routes, options);
  onTestFinished(site.close);
  return site;
}

export const redirectTo = (location, status = 302, headers = {}) => ({ status, headers: { location, ...headers } });

/** A loopback URL on which nothing listens. */
export async function closedPort() {
  const { url, close } = await startServer({});
  await close();
  return url;
}

/** A `fetch` for made-up hosts. `routes` is by whole URL, with values as for `startServer` or functions that give one. */
export function fakeFetch(routes) {
  const requests = [];
  const fetch = async (url, init = {}) => {
    const seen = { url: String(url), method: init.method, headers: { ...init.headers }, body: init.body };
    requests.push(seen);
    const found = routes[seen.url] ?? routes[seen.url.split('?')[0]] ?? { status: 404 };
    const route = typeof found === 'function' ? await found(seen) : found;
    const { status = 200, headers, body } = typeof route === 'string' ? { body: route } : route;
    return new Response(body, { status, headers: { 'content-type': 'text/html; charset=utf-8', ...headers } });
  };
  return Object.assign(fetch, { requests });
}
