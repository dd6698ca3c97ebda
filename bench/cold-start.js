// The first page that a fresh isolate reads, beside HTMLRewriter. Each figure is from a new workerd process.
import { startOrigin } from './support/origin.js';
import { loadPages } from './support/pages.js';
import { median } from './support/race.js';
import { bundleFile, startWorkerd } from './support/workerd.js';

const RUNS = 9;
const distance = ({ bytes }) => Math.abs(bytes.length - 100_000);
const pages = loadPages()
  .sort((a, b) => distance(a) - distance(b))
  .slice(0, RUNS);
const { origin, stop } = await startOrigin(pages.map((page) => page.bytes));
const script = await bundleFile(new URL('support/page-worker.js', import.meta.url));

async function firstPage(contender, selector, paths) {
  const worker = await startWorkerd(script);
  const time = async (name) => {
    const start = performance.now();
    await worker.ask({ contender: name, origin, paths, selector });
    return performance.now() - start;
  };
  // Two plain downloads open the connections, and the second tells what a request costs with no parsing.
  await time('download');
  const download = await time('download');
  const first = await time(contender);
  await worker.stop();
  return first - download;
}

console.log(
  `\nworkerd: the first page of a fresh isolate, less its download; the median of ${RUNS} pages of about 100 kB`,
);
for (const selector of ['', 'a[href]']) {
  for (const contender of ['trawlet', 'HTMLRewriter']) {
    const times = [];
    for (const index of pages.keys()) times.push(await firstPage(contender, selector, index));
    console.log(
      `  ${(selector ? `select ${selector}` : 'links').padEnd(18)}${contender.padEnd(14)}${median(times).toFixed(1)} ms`,
    );
  }
}
stop();
