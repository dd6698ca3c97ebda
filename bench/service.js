// The service under wrangler dev. Name the parts to run, or run them all: node bench/service.js kills fetchers ceiling routes crowd
import assert from 'node:assert/strict';
import { crawl } from '../dist/index.js';
import { LAYOUTS, streamToCrowd } from './service/crowd.js';
import { crawlThroughKills } from './service/kills.js';
import { measurePace } from './service/pace.js';
import { timeRoutes } from './service/routes.js';

const rowsOf = ({ rowsWritten, found, pages }) =>
  `${rowsWritten} rows written, of ${2 * found + 4 * pages} allowed (${(rowsWritten / pages).toFixed(2)} a page)`;

const parts = {
  async kills() {
    console.log('20,000 pages on 20 hosts, with workerd killed 5 times');
    const { service, local, status, stats, fetchedAgain } = await crawlThroughKills({
      hosts: 20,
      pages: 20_000,
      kills: 5,
      crawl,
    });
    assert.deepEqual(service, local);
    console.log(`  ${status}: ${stats.pages} pages and ${stats.records} records, the same as the local crawl's`);
    console.log(`  ${fetchedAgain} pages were fetched again; ${rowsOf(stats)}`);
  },

  async fetchers() {
    console.log('Pages a second with 100 ms of latency, on 20 hosts');
    const paces = [];
    for (const fetchers of [1, 8]) {
      const { pagesPerSecond } = await measurePace({ fetchers, hosts: 20, pages: 600 * fetchers, latency: 100 });
      paces.push(pagesPerSecond);
      console.log(`  ${fetchers} fetchers: ${pagesPerSecond.toFixed(0)} (${(pagesPerSecond / paces[0]).toFixed(1)}x)`);
    }
  },

  async ceiling() {
    console.log('Pages a second with no latency, with the crawl object and its 8 fetchers on one thread');
    const { pagesPerSecond, stats } = await measurePace({ fetchers: 8, hosts: 20, pages: 20_000, latency: 0 });
    console.log(`  ${pagesPerSecond.toFixed(0)}; ${rowsOf(stats)}`);
  },

  async routes() {
    console.log('Page routes, one request at a time');
    console.table(await timeRoutes());
  },

  async crowd() {
    for (const [name, layout] of Object.entries(LAYOUTS)) {
      console.log(`50 clients stream a 100 MB ${name} each through /v1/select`);
      const run = await streamToCrowd({ layout, clients: 50, megabytes: 100 });
      console.log(`  peak heap with buffers: ${(run.peakBytes / 1e6).toFixed(0)} MB, over ${run.samples} samples`);
      console.log(
        `  ${run.complete} complete in ${run.seconds.toFixed(0)} s; ${run.refused} got 429 and ${run.refusedMidway} a "busy" line`,
      );
      console.log(`  ${run.left} left, and ${run.cancelled} of their downloads were cancelled`);
    }
  },
};

const named = process.argv.slice(2).filter((name) => Object.hasOwn(parts, name));
for (const name of named.length > 0 ? named : Object.keys(parts)) await parts[name]();
