import { once } from 'node:events';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { WebSocket } from 'undici';
import { startWorker } from '../../scripts/wrangler.js';
import { listen } from './origins.js';

const TEXT = 'A description of the item, of the length that such descriptions have on a shop. '.repeat(3);
const ITEMS_PER_BLOCK = 200;

/** Pages that repeat one item. A table is held back for a while, as later markup could go in front of it. */
export const LAYOUTS = {
  list: { start: '<ul>', item: `<li class=item><a href=/item>Item</a><p>${TEXT}</p></li>\n`, selector: '.item > a' },
  table: { start: '<table>', item: `<tr><td>Item<td>1<td>2.50<td>${TEXT}\n`, selector: 'tr > td:first-child' },
  'dense table': { start: '<table>', item: `<tr><th>Item${'<td>12.50'.repeat(20)}\n`, selector: 'tr > th' },
};

/** Serves pages of any size, and notes by path whether each download was finished or cut off. */
async function startOrigin(layout, blocksOf) {
  const block = Buffer.from(layout.item.repeat(ITEMS_PER_BLOCK));
  const endings = new Map();
  function* page(blocks) {
    yield Buffer.from(`<!doctype html><meta charset=utf-8><body>${layout.start}`);
    for (let count = 0; count < blocks; count++) yield block;
  }
  const server = await listen((request, response) => {
    response.writeHead(200, { 'content-type': 'text/html' });
    const sent = pipeline(Readable.from(page(blocksOf(request.url)), { objectMode: false }), response);
    endings.set(
      request.url,
      sent.then(
        () => 'finished',
        () => 'cut off',
      ),
    );
  });
  return { ...server, endings };
}

/** Samples the isolate's heap, with its buffers and its garbage, through the inspector. `stop` gives the peak. */
async function watchHeap(port) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, { headers: { origin: 'http://localhost' } });
  await once(socket, 'open');
  const sizes = [];
  socket.onmessage = ({ data }) => {
    const { result } = JSON.parse(data);
    if (result?.usedSize) sizes.push(result.usedSize + (result.backingStorageSize ?? 0));
  };
  let id = 0;
  const send = (method) => socket.send(JSON.stringify({ id: ++id, method }));
  // Wrangler turns these on, and the first would keep a copy of every response.
  for (const method of ['Network.disable', 'Debugger.disable']) send(method);
  const timer = setInterval(() => send('Runtime.getHeapUsage'), 50);
  // Commands run in order, so the first sample shows that they have taken effect.
  while (sizes.length === 0) await setTimeout(50);
  return () => {
    clearInterval(timer);
    socket.close();
    return { peakBytes: Math.max(...sizes), samples: sizes.length };
  };
}

/** Reads one reply in the manner of a `fast`, a `slow` or a `leaving` client, and tells how it ended. */
async function readReply(response, manner, expected) {
  if (response.status === 429) return response.text().then(() => 'refused');
  const decoder = new TextDecoder();
  let tail = '';
  let chunks = 0;
  for await (const chunk of response.body) {
    tail = (tail + decoder.decode(chunk.subarray(-400))).slice(-400);
    if (manner === 'leaving' && !tail.includes('"type":"error"')) return 'left';
    if (manner === 'slow' && ++chunks <= 20) await setTimeout(200);
  }
  const last = JSON.parse(tail.trim().split('\n').at(-1));
  if (last.code === 'busy') return 'refused midway';
  if (last.type !== 'done' || last.count !== expected) throw new Error(`A reply ended with ${JSON.stringify(last)}.`);
  return 'complete';
}

/** Has `clients` clients stream a page each through /v1/select, all at once. One in five is slow, and one in five leaves. */
export async function streamToCrowd({ layout, clients, megabytes }) {
  const blocksIn = (size) => Math.ceil((size * 1e6) / (layout.item.length * ITEMS_PER_BLOCK));
  const blocks = blocksIn(megabytes);
  // A smaller page could fit into the sockets' buffers before its client has left.
  const blocksOf = (path) => (path.startsWith('/leaving') ? blocksIn(100) : blocks);
  const [origin, spare] = await Promise.all([startOrigin(layout, blocksOf), listen()]);
  await spare.close();
  const worker = await startWorker({ inspectorPort: spare.port });
  const stream = async (path, manner, more = {}) => {
    const query = new URLSearchParams({ url: origin.url + path, selector: layout.selector, ...more });
    return readReply(await worker.api(`/v1/select?${query}`), manner, more.limit ?? blocks * ITEMS_PER_BLOCK);
  };
  try {
    const stopWatching = await watchHeap(spare.port);
    const start = performance.now();
    const manners = Array.from({ length: clients }, (_, index) => ['leaving', 'slow'][index % 5] ?? 'fast');
    const endings = await Promise.all(manners.map((manner, index) => stream(`/${manner}/${index}`, manner)));
    const seconds = (performance.now() - start) / 1000;
    const downloads = await Promise.all(manners.map((manner, index) => origin.endings.get(`/${manner}/${index}`)));
    const count = (ending) => endings.filter((each) => each === ending).length;
    return {
      ...stopWatching(),
      seconds,
      complete: count('complete'),
      refused: count('refused'),
      refusedMidway: count('refused midway'),
      left: count('left'),
      cancelled: endings.filter((ending, index) => ending === 'left' && downloads[index] === 'cut off').length,
      afterwards: await stream('/afterwards', 'fast', { limit: 10 }),
    };
  } finally {
    await Promise.all([worker.stop(), origin.close()]);
  }
}
