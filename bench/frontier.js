// The frontier alone, in a state file: node bench/frontier.js [PAGES]
// Each page has 20 menu links, 5 links to earlier pages chosen at random and 5 new ones, so a million pages make 5 million URLs.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Frontier, planCrawl } from '../dist/index.js';
import { openStateFile } from '../dist/node.js';

const PAGES = Number(process.argv[2] ?? 1_000_000);
const WINDOW = 10_000;
const CHECKPOINT = 500;
const OUTCOME = { type: 'page', status: 200, mediaType: 'text/html', headers: { 'content-type': 'text/html' } };

// Names are scattered, so that the visited set gets no help from URLs that arrive in sorted order.
const urlOf = (number) =>
  `https://shop.test/products/${(Math.imul(number, 0x9e3779b1) >>> 0).toString(36)}/item-${number}.html`;
const menu = Array.from({ length: 20 }, (_, number) => urlOf(number));

let known = menu.length;
function linksOfNextPage() {
  const earlier = Array.from({ length: 5 }, () => urlOf(Math.floor(Math.random() * known)));
  return [...new Set([...menu, ...earlier, ...Array.from({ length: 5 }, () => urlOf(known++))])];
}

const folder = mkdtempSync(join(tmpdir(), 'trawlet-frontier-'));
const store = await openStateFile(join(folder, 'state'));
try {
  const frontier = new Frontier(await planCrawl({ start: menu[0], depth: 'all', robots: false }), store);
  console.log('\nThe frontier in a state file, without fetching');
  let windowStart = performance.now();
  let usage = process.cpuUsage();
  for (let page = 1; page <= PAGES; page++) {
    const [{ id }] = frontier.lease(1).leases;
    frontier.complete({ leaseId: id, outcome: OUTCOME, batch: { links: linksOfNextPage() } });
    if (page % CHECKPOINT === 0) frontier.commit();
    // A crawl waits on the network, and only then can the SQLite driver free what it has finished with.
    if (page % 20 === 0) await nextTurn();
    if (page % WINDOW !== 0) continue;
    if (page === PAGES || /^[13]0+$/.test(String(page))) {
      const perPage = ((performance.now() - windowStart) / WINDOW) * 1000;
      const { user, system } = process.cpuUsage(usage);
      const [peak, size] = [process.resourceUsage().maxRSS / 1024, statSync(join(folder, 'state')).size / 2 ** 20];
      const cells = [
        `${page} pages`,
        `${frontier.stats.found} URLs`,
        `${perPage.toFixed(0)} µs a page`,
        `${((user + system) / WINDOW).toFixed(0)} µs of CPU`,
        `peak ${peak.toFixed(0)} MB`,
        `file ${size.toFixed(0)} MB`,
      ];
      console.log(cells.map((cell) => cell.padStart(17)).join(''));
    }
    windowStart = performance.now();
    usage = process.cpuUsage();
  }
} finally {
  store.close();
  rmSync(folder, { recursive: true });
}
