// Crawls the example shop through the Worker, all on loopback, and prints what it found.
import { startShop } from '../examples/shop/server.js';
import { readLines, startWorker } from './wrangler.js';

const PREVIEW_ROWS = 5;

const products = {
  match: '/products(\\?|$)',
  schema: {
    each: '.product',
    fields: {
      name: 'h3',
      price: { select: '.price', type: 'number' },
      rating: { select: '.rating', type: 'number' },
      url: { select: 'h3 a', attr: 'href', type: 'url' },
    },
  },
};

async function crawlShop(shop, worker) {
  const created = await worker.api('/v1/crawls', { json: { start: shop.url, depth: 'all', tables: { products } } });
  if (!created.ok) throw new Error(await created.text());
  const { id } = await created.json();
  console.log(`Crawling ${shop.url}/ in a Durable Object, as ${id}\n`);

  const records = [];
  for await (const event of readLines(await worker.api(`/v1/crawls/${id}/events`))) {
    if (event.type === 'page') console.log(`  ${event.status} ${event.url}`);
    if (event.type === 'skip') console.log(`  --- ${event.url} (${event.reason})`);
    if (event.type === 'error') console.log(`  !!! ${event.url}: ${event.message}`);
    if (event.type === 'record') records.push(event.data);
  }

  const { status, stats, error } = await (await worker.api(`/v1/crawls/${id}`)).json();
  if (status !== 'done') throw new Error(`The crawl ended as "${status}": ${error?.message}`);
  console.log(`\nFetched ${stats.pages} pages and extracted ${records.length} products. The first ${PREVIEW_ROWS}:`);
  console.table(records.slice(0, PREVIEW_ROWS));
  console.log('Next: `npm run dev` keeps the Worker and the shop running.');
}

for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

console.log('Starting the example shop and the Worker...');
const shop = await startShop({ products: 24, pageSize: 8 });
const worker = await startWorker();
try {
  await crawlShop(shop, worker);
} finally {
  await Promise.all([worker.stop(), shop.close()]);
}
