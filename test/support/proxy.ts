import http from 'node:http';
import net from 'node:net';
import { onTestFinished } from 'vitest';
import { serve } from './server.js';

/** A real forward proxy that reaches loopback only. `targets` lists what it was asked for. */
export async function serveProxy({ login, tls, name = 'proxy' } = {}) {
  const targets = [];
  const admits = ({ headers }) => !login || headers['proxy-authorization'] === `Basic ${btoa(login)}`;
  const proxy = await serve(
    (request, response, { body }) => {
      if (!admits(request)) return response.writeHead(407).end();
      targets.push(request.url);
      const { port, pathname, search } = new URL(request.url);
      const { 'proxy-authorization': _, ...headers } = { ...request.headers, via: name };
      http
        .request({ host: '127.0.0.1', port, path: pathname + search, method: request.method, headers, agent: false })
        .on('response', (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)))
        .on('error', () => response.writeHead(502).end())
        .end(body);
    },
    { tls },
  );
  const tunnels = [];
  onTestFinished(() => tunnels.map((socket) => socket.destroy()));
  proxy.server.on('connect', (request, socket) => {
    if (!admits(request)) return socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    targets.push(request.url);
    const origin = net.connect(request.url.split(':').at(-1), '127.0.0.1', () => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(origin).pipe(socket);
    });
    for (const end of [socket, origin]) tunnels.push(end.on('error', () => socket.destroy()));
  });
  return { url: proxy.url, targets };
}
