import { startWorker } from '../../scripts/wrangler.js';
import { median } from '../support/race.js';
import { LAYOUTS } from './crowd.js';
import { listen } from './origins.js';

const SCHEMA = { each: '.item', fields: { name: 'a', url: { select: 'a', attr: 'href', type: 'url' }, text: 'p' } };
const ROUTES = {
  links: 'links?',
  select: 'select?selector=.item>a&',
  extract: `extract?schema=${encodeURIComponent(JSON.stringify(SCHEMA))}&`,
};

const pageOf = (bytes) => Buffer.from(`<ul>${LAYOUTS.list.item.repeat(Math.ceil(bytes / LAYOUTS.list.item.length))}`);

/** The time of each streaming route from request to last line, on a small, a usual and a huge page. */
export async function timeRoutes() {
  const pages = { '/small': pageOf(5000), '/usual': pageOf(100_000), '/huge': pageOf(100e6) };
  const origin = await listen((request, response) => {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(pages[request.url]);
  });
  const worker = await startWorker();
  const time = async (route, path, runs) => {
    const times = [];
    for (let run = 0; run < runs; run++) {
      const start = performance.now();
      const reply = Buffer.from(await (await worker.api(`/v1/${route}url=${origin.url}${path}`)).arrayBuffer());
      times.push(performance.now() - start);
      if (!reply.subarray(-50).includes('"done"')) throw new Error(`/v1/${route} ended with ${reply.subarray(-200)}`);
    }
    return median(times);
  };
  try {
    const rows = {};
    for (const [name, route] of Object.entries(ROUTES)) {
      rows[name] = {
        '5 kB, ms': Number((await time(route, '/small', 100)).toFixed(1)),
        '100 kB, ms': Number((await time(route, '/usual', 100)).toFixed(1)),
        '100 MB, MB/s': Math.round(100_000 / (await time(route, '/huge', 3))),
      };
    }
    return rows;
  } finally {
    await Promise.all([worker.stop(), origin.close()]);
  }
}
