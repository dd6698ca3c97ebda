import { once } from 'node:events';
import { createServer } from 'node:http';

/** Serves `bodies[i]` as /i on loopback. */
export async function startOrigin(bodies) {
  const server = createServer((request, response) => {
    const body = bodies[request.url.slice(1)];
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-length': body.length }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { origin: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}
