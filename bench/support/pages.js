import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const dataFolder =
  process.env.TRAWLET_TEST_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url));

/** The pages of the folder in BENCH_PAGES, or else the saved pages of the test data, each as `{ name, bytes }`. */
export function loadPages() {
  const folder = process.env.BENCH_PAGES ?? join(dataFolder, 'pages');
  if (!existsSync(folder)) throw new Error(`There is no ${folder}. Set BENCH_PAGES to any folder of HTML pages.`);
  return readdirSync(folder, { recursive: true })
    .filter((name) => /\.html?$/.test(name))
    .sort()
    .map((name) => ({ name, bytes: asUtf8(readFileSync(join(folder, name))) }));
}

/** The peers read UTF-8 only, so every contender gets that. */
function asUtf8(file) {
  return new Uint8Array(isUtf8(file) ? file : Buffer.from(file.toString('latin1')));
}

export const totalBytes = (pages) => pages.reduce((sum, page) => sum + page.bytes.length, 0);
