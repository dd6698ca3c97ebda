// Builds the Worker as a deploy would, with no account or network, and checks it against the free plan's size.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createTemporaryFolder, runWrangler } from './wrangler.js';

const FREE_PLAN_BYTES = 3_000_000;

const folder = createTemporaryFolder();
try {
  const { ok, output } = await runWrangler(['deploy', '--dry-run', '--outdir', folder]);
  if (!ok) throw new Error(`wrangler deploy --dry-run failed.\n${output}`);
  const modules = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/\.map$|^README\.md$/.test(entry.name))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
  const size = gzipSync(Buffer.concat(modules)).length;
  console.log(`The Worker is ${Math.round(size / 1000)} kB gzipped. The free plan takes ${FREE_PLAN_BYTES / 1000} kB.`);
  if (size > FREE_PLAN_BYTES) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
