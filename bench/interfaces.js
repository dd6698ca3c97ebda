// Each feature through the library, the command and the Worker, on a small page, a real one and one of 100 MB.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Client, extract, links, select } from '../dist/index.js';
import { startWorker } from '../scripts/wrangler.js';
import { hugePage } from './support/huge-page.js';
import { startOrigin } from './support/origin.js';
import { loadPages } from './support/pages.js';
import { median } from './support/race.js';

const SCHEMA = { each: 'li:has(> a)', fields: { text: 'a', url: { select: 'a', attr: 'href' } } };
const client = new Client();
const streamed = (read) => async (url) => {
  for await (const _ of read(await client.open(url), { url, encoding: 'utf-8' }));
};

const FEATURES = {
  links: [streamed(links), ['links'], '/v1/links', {}],
  select: [
    streamed((reply, options) => select(reply, 'p', options)),
    ['select', 'p'],
    '/v1/select',
    { selector: 'p', fields: 'text' },
  ],
  extract: [
    streamed((reply, options) => extract(reply, SCHEMA, options)),
    ['extract', '--schema', JSON.stringify(SCHEMA)],
    '/v1/extract',
    { schema: SCHEMA },
  ],
  markdown: [
    async (url) => (await client.fetch(url)).markdown(),
    ['page', '--markdown'],
    '/v1/page',
    { part: 'markdown' },
  ],
};

const pages = loadPages().sort((a, b) => a.bytes.length - b.bytes.length);
const typical = pages[pages.length >> 1].bytes;
const small = Buffer.from(`<body><ul>${'<li><a href="/item">An item</a><p>Some words about it.</p>'.repeat(86)}`);
const inputs = [small, typical, hugePage(pages, 100e6)];
const { origin, stop } = await startOrigin(inputs);
const worker = await startWorker();
const command = fileURLToPath(new URL('../dist/cli.cjs', import.meta.url));

async function time(rounds, work) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return `${median(times).toFixed(1)} ms`.padStart(12);
}

async function askWorker(path, json) {
  const reply = await worker.api(path, { json });
  const text = await reply.text();
  if (!reply.ok || text.slice(-500).includes('{"type":"error"')) throw new Error(text.slice(-500));
}

console.log('\nfrom a loopback origin, download included     library     command      Worker');
try {
  for (const [index, { length }] of inputs.entries()) {
    const url = `${origin}/${index}`;
    const isHuge = length > 1e7;
    for (const [name, [inLibrary, args, path, parameters]] of Object.entries(FEATURES)) {
      // Markdown needs the whole page, and that has a limit.
      if (isHuge && name === 'markdown') continue;
      const times = [
        await time(isHuge ? 3 : 101, () => inLibrary(url)),
        await time(isHuge ? 1 : 5, () =>
          promisify(execFile)(process.execPath, [command, ...args, url], { maxBuffer: 1e9 }),
        ),
        await time(isHuge ? 1 : 41, () => askWorker(path, { url, ...parameters })),
      ];
      console.log(`  ${name.padEnd(10)}${`${Math.round(length / 1000)} kB`.padEnd(29)}${times.join('')}`);
    }
  }
} finally {
  await worker.stop();
  stop();
}
