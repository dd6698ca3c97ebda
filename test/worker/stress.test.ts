import { crawl } from 'trawlet';
import { expect, test } from 'vitest';
import { LAYOUTS, streamToCrowd } from '../../bench/service/crowd.js';
import { crawlThroughKills } from '../../bench/service/kills.js';

// Each start of wrangler can take a long time on a busy machine.
const THREE_STARTS = { timeout: 300_000 };

test('a crawl whose workerd is killed finishes by itself, with each page and record once', THREE_STARTS, async () => {
  const { service, local, status, stats, fetchedAgain } = await crawlThroughKills({
    hosts: 5,
    pages: 1000,
    kills: 2,
    crawl,
  });
  expect(service).toEqual(local);
  expect({ status, ...stats }).toMatchObject({ status: 'done', pages: 1000, records: 1000, errors: 0 });
  expect(fetchedAgain).toBeGreaterThan(0);
});

test('50 clients with a large table each keep the heap under 100 MB, and those who leave cancel their downloads', async () => {
  const run = await streamToCrowd({ layout: LAYOUTS.table, clients: 50, megabytes: 6 });
  expect(run.samples).toBeGreaterThan(5);
  expect(run.peakBytes).toBeLessThan(100e6);
  // All at once, fewer than ten would fit.
  expect(run.complete).toBeGreaterThan(25);
  expect(run).toMatchObject({ cancelled: run.left, afterwards: 'complete' });
});
