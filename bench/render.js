// Rendering the example shop's script-built twin, beside plain Puppeteer loops with the same number of tabs.
// Each run starts its own browser, and the count is that of the records. Usage: node bench/render.js [pages] [tabs]
import { execSync } from 'node:child_process';
import puppeteer from 'puppeteer-core';
import { crawl } from '../dist/index.js';
import { startShop } from '../examples/shop/server.js';
import { race } from './support/race.js';

const [pageCount = 200, tabs = 4] = process.argv.slice(2).map(Number);
const executablePath =
  process.env.TRAWLET_BROWSER ?? execSync('command -v chromium || command -v google-chrome').toString().trim();
const shop = await startShop({ scripted: true, products: pageCount * 12, pageSize: 12 });
const urls = Array.from({ length: pageCount }, (_, index) => `${shop.url}/products?page=${index + 1}`);

const schema = {
  each: '.product',
  fields: { name: 'h3', price: { select: '.price', type: 'number' }, url: { select: 'a', attr: 'href', type: 'url' } },
};

async function trawlet() {
  const options = { start: urls, depth: 1, concurrency: tabs, render: { tabs, browser: executablePath } };
  let count = 0;
  for await (const event of crawl({ ...options, tables: { products: { schema } } })) {
    if (event.type === 'record') count++;
  }
  return count;
}

const readProducts = (cards) =>
  cards.map((card) => ({
    name: card.querySelector('h3').textContent,
    price: Number(card.querySelector('.price').textContent.replace(/[$,]/g, '')),
    url: card.querySelector('a').href,
  }));

/** `open` loads a page and waits for it. */
const puppeteerLoop = (open) => async () => {
  const args = ['--disable-gpu', '--disable-quic', '--disable-component-update'];
  args.push('--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1');
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  const browser = await puppeteer.launch({ executablePath, args });
  const queue = [...urls];
  let count = 0;
  const work = async () => {
    const page = await browser.newPage();
    while (queue.length > 0) {
      await open(page, queue.shift());
      const records = await page.$$eval('.product', readProducts);
      count += records.length;
    }
  };
  await Promise.all(Array.from({ length: tabs }, work));
  await browser.close();
  return count;
};

await race(
  `${pageCount} script-built pages in ${tabs} tabs`,
  0,
  {
    Trawlet: trawlet,
    'Puppeteer, told the selector': puppeteerLoop(async (page, url) => {
      await page.goto(url, { waitUntil: 'domcontentloaded' });
      await page.waitForSelector('.product');
    }),
    'Puppeteer, networkidle0': puppeteerLoop((page, url) => page.goto(url, { waitUntil: 'networkidle0' })),
  },
  { rounds: Number(process.env.BENCH_ROUNDS ?? 1), warmUp: 0 },
);
await shop.close();
