// Generated pages of 1 GB, each read in a process of its own with the heap capped at 64 MB.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { links, select } from '../dist/index.js';

const BYTES = Number(process.env.BENCH_HUGE_BYTES ?? 1e9);
const JOBS = {
  links: ['<body>', (i) => `<p>Paragraph ${i} has <a href="/pages/${i}.html">a link</a> and some text.</p>\n`],
  tr: ['<table>', (i) => `<tr><td>${i}<td class=name>Row ${i}<td>${i * 3}\n`],
  '.item:has(.price)': [
    '<ul>',
    (i) => `<li class=item><h3>Item ${i}</h3>${i % 3 ? `<span class=price>${i}</span>` : ''}</li>\n`,
  ],
};

async function run(name) {
  const [start, unit] = JOBS[name];
  const chunk = Buffer.from(Array.from({ length: 1000 }, (_, i) => unit(i)).join(''));
  let read = 0;
  async function* page() {
    yield Buffer.from(start);
    while (read < BYTES) {
      read += chunk.length;
      yield chunk;
    }
  }
  let count = 0;
  let firstAt = 0;
  const began = performance.now();
  for await (const _ of name === 'links' ? links(page(), { url: 'https://a.test/' }) : select(page(), name)) {
    if (count++ === 0) firstAt = read;
  }
  const speed = (read / 1000 / (performance.now() - began)).toFixed(0);
  const peak = (process.resourceUsage().maxRSS / 1024).toFixed(0);
  console.log(
    `  ${name.padEnd(20)}${count} results, the first after ${(firstAt / 1e6).toFixed(2)} MB; ${speed} MB/s; process peak ${peak} MB`,
  );
}

if (process.argv[2]) {
  await run(process.argv[2]);
} else {
  console.log(`\n${BYTES / 1e9} GB with the heap capped at 64 MB`);
  for (const name of Object.keys(JOBS)) {
    execFileSync(process.execPath, ['--max-old-space-size=64', fileURLToPath(import.meta.url), name], {
      stdio: 'inherit',
    });
  }
}
