import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createTemporaryFolder, readLines, startWorker } from '../../scripts/wrangler.js';
import { startSites } from './origins.js';

function killWorkerd(wranglerPid) {
  const children = execFileSync('pgrep', ['-P', String(wranglerPid), 'workerd'], { encoding: 'utf8' });
  for (const pid of children.trim().split('\n')) process.kill(Number(pid), 'SIGKILL');
}

/** A sorted line for each page, record, URL and error. A repeat stays a repeat. */
async function resultsOf(events) {
  const lines = [];
  for await (const { type, url, data } of events) if (type !== 'done') lines.push(`${type} ${url} ${data?.id ?? ''}`);
  return lines.sort();
}

/**
 * Crawls through the Worker while workerd is killed `kills` times, and then with the library's `crawl`. After a
 * restart the Worker gets no request until the origins have served every page.
 */
export async function crawlThroughKills({ hosts, pages, kills, crawl }) {
  const sites = await startSites({ hosts, pages, latency: 5 });
  const folder = createTemporaryFolder();
  let worker = await startWorker({ folder });
  try {
    const { id } = await (await worker.api('/v1/crawls', { json: sites.options })).json();
    for (let kill = 1; kill <= kills; kill++) {
      await sites.reach(Math.floor((pages * (kill - Math.random() / 2)) / (kills + 1)));
      killWorkerd(worker.pid);
      await worker.stop();
      worker = await startWorker({ folder });
    }
    await sites.reach(pages);
    const service = await resultsOf(readLines(await worker.api(`/v1/crawls/${id}/events`)));
    const { status, stats } = await (await worker.api(`/v1/crawls/${id}`)).json();
    const fetchedAgain = sites.requests() - pages;
    return { service, local: await resultsOf(crawl(sites.options)), status, stats, fetchedAgain };
  } finally {
    await Promise.all([worker.stop(), sites.close()]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
