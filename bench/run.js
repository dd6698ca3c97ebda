// `npm run bench` runs the usual benchmarks, `npm run bench -- NAME...` the named ones, and `all` every one.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const USUAL = ['links', 'select', 'dom', 'tokens', 'xml', 'extract', 'markdown', 'workerd', 'huge', 'crawl'];

const folder = fileURLToPath(new URL('.', import.meta.url));
const all = readdirSync(folder).flatMap((file) => (file.endsWith('.js') && file !== 'run.js' ? file.slice(0, -3) : []));
const asked = process.argv.slice(2);
const names = asked.length === 0 ? USUAL : asked.includes('all') ? all : asked;

const unknown = names.filter((name) => !all.includes(name));
if (unknown.length > 0) {
  console.error(`There is no benchmark ${unknown.join(', ')}. There are: ${all.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node} on ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of names) {
  const { status } = spawnSync(process.execPath, [`${folder}${name}.js`], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
