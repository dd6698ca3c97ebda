import { startWorker } from '../../scripts/wrangler.js';
import { startSites } from './origins.js';

/** Pages a second of one whole crawl, from its POST to its `done`, with at most `fetchers` fetchers. */
export async function measurePace({ fetchers, hosts, pages, latency }) {
  const sites = await startSites({ hosts, pages, latency });
  const worker = await startWorker({ vars: { MAX_FETCHERS: fetchers } });
  const run = async (options) => {
    const { id } = await (await worker.api('/v1/crawls', { json: options })).json();
    await (await worker.api(`/v1/crawls/${id}/events?types=done`)).text();
    return (await (await worker.api(`/v1/crawls/${id}`)).json()).stats;
  };
  try {
    await run({ ...sites.options, maxPages: hosts });
    const start = performance.now();
    const stats = await run(sites.options);
    if (stats.pages !== pages) throw new Error(`The crawl fetched ${stats.pages} of ${pages} pages.`);
    return { pagesPerSecond: (pages * 1000) / (performance.now() - start), stats };
  } finally {
    await Promise.all([worker.stop(), sites.close()]);
  }
}
