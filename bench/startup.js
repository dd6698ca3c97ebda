// What Trawlet costs before any real work: the time of a whole short process, and the size of a user's bundle.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { startShop } from '../examples/shop/server.js';
import { bundleAsUser, TARGETS } from '../scripts/user-bundle.js';
import { median } from './support/race.js';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 41);

const built = (file) => new URL(`../dist/${file}`, import.meta.url);
const command = fileURLToPath(built('cli.cjs'));
// Node reads these certificates at every start, which would add the same time to both sides and flatter the ratios.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

const shop = await startShop();
const cwd = mkdtempSync(join(tmpdir(), 'trawlet-'));
const files = {
  'empty.cjs': '',
  'empty.mjs': '',
  'import.mjs': `import '${built('index.js')}';`,
  'page.html': await (await fetch(`${shop.url}/products`)).text(),
};
for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);

const runs = Object.entries({
  'an empty program': ['empty.cjs'],
  'an empty ES module': ['empty.mjs'],
  'trawlet select': [command, 'select', 'h3', 'page.html'],
  'trawlet links': [command, 'links', 'page.html'],
  'trawlet page': [command, 'page', 'page.html'],
  "import 'trawlet'": ['import.mjs'],
  'trawlet crawl, one page': [command, 'crawl', shop.url],
}).map(([name, args]) => ({ name, args, times: [] }));

for (let round = 0; round < ROUNDS; round++) {
  for (const { args, times } of runs) {
    const start = performance.now();
    await promisify(execFile)(process.execPath, args, { cwd, env });
    times.push(performance.now() - start);
  }
}
await shop.close();
rmSync(cwd, { recursive: true });

console.log(`\nA whole process on Node ${process.version}, with a page of ${files['page.html'].length} bytes`);
for (const { name, times } of runs) {
  const cell = (pick) => `${pick(times).toFixed(1).padStart(7)} ms ${(pick(times) / pick(runs[0].times)).toFixed(2)}x`;
  console.log(`  ${name.padEnd(26)}median${cell(median)}   fastest${cell((all) => Math.min(...all))}`);
}

console.log('\nOne import, bundled by esbuild, minified and gzipped');
for (const name of ['select', 'links', 'extract']) {
  let line = `  ${name.padEnd(10)}`;
  for (const [target, options] of Object.entries(TARGETS)) {
    const { gzipped } = await bundleAsUser(`export { ${name} } from 'trawlet'`, options);
    line += `${target.padStart(10)}${(gzipped / 1000).toFixed(1).padStart(7)} kB`;
  }
  console.log(line);
}
