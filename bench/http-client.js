// Small pages from a loopback server, each contender in a process of its own: node bench/http-client.js
import { execFile } from 'node:child_process';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { race } from './support/race.js';

const PAGES = 10_000;
const PAGE_BYTES = 12_000;
const CONCURRENCY = 4;

/** Each gives a function from a URL to the size of its body. */
const contenders = {
  async trawlet(origin) {
    const { Client } = await import('../dist/index.js');
    const client = new Client({ origins: [origin] });
    return async (url) => {
      let size = 0;
      for await (const chunk of await client.send({ url, from: origin })) size += chunk.length;
      return size;
    };
  },
  fetch: () => async (url) => (await (await fetch(url)).arrayBuffer()).byteLength,
  'bare node:http (the limit)': () => {
    const { get } = process.getBuiltinModule('node:http');
    return (url) =>
      new Promise((resolve) =>
        get(url, (response) => {
          let size = 0;
          response.on('end', () => resolve(size));
          response.on('data', (chunk) => {
            size += chunk.length;
          });
        }),
      );
  },
};

async function download(name, origin) {
  const sizeOf = await contenders[name](origin);
  let next = 0;
  let whole = 0;
  const work = async () => {
    while (next < PAGES) if ((await sizeOf(`${origin}${next++}`)) === PAGE_BYTES) whole++;
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
  console.log(`${whole}, ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
}

async function compare() {
  const head = `HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: ${PAGE_BYTES}\r\n\r\n`;
  const answer = Buffer.from(head + 'x'.repeat(PAGE_BYTES));
  // A fixed answer to each packet keeps the server from being what is measured.
  const server = createServer((socket) => socket.on('data', () => socket.write(answer)).on('error', () => {}));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}/`;
  const inProcess = (name) => async () =>
    (await promisify(execFile)(process.execPath, [fileURLToPath(import.meta.url), name, origin])).stdout.trim();
  const runs = Object.fromEntries(Object.keys(contenders).map((name) => [name, inProcess(name)]));
  await race(`${PAGES} small pages, whole process, with its peak memory`, PAGES * PAGE_BYTES, runs, {
    rounds: 3,
    warmUp: 0,
  });
  server.close();
}

const [name, origin] = process.argv.slice(2);
await (origin ? download(name, origin) : compare());
