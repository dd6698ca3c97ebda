// The suite for Node, Deno and Bun, with the checks that need files. Usage: RUNTIME on-disk.js SHOP_URL
import { mkdtempSync, readFileSync } from 'node:fs';
import process from 'node:process';
import { crawl } from 'trawlet';
import { exportToFile } from 'trawlet/node';
import { SHOP } from './shop.js';
import { checks, collect, runChecks } from './suite.js';

const folder = mkdtempSync('smoke-');

const fileChecks = {
  'records are written to a file': async () => {
    await exportToFile([{ n: 1 }], `${folder}/records.ndjson`);
    return [readFileSync(`${folder}/records.ndjson`, 'utf8'), '{"n":1}\n'];
  },
  'a crawl keeps its state in SQLite and writes to a folder': async (shop) => {
    const tables = { products: { schema: { each: '.product', fields: { name: 'h3' } } } };
    const output = { folder, format: 'json' };
    await collect(crawl({ start: `${shop}/products`, next: 'a.next', tables, state: `${folder}/state.db`, output }));
    return [JSON.parse(readFileSync(`${folder}/products.json`, 'utf8')).length, SHOP.products];
  },
};

console.log(JSON.stringify(await runChecks({ ...checks, ...fileChecks }, process.argv[2])));
