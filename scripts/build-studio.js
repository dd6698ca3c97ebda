// Bundles the studio into dist/studio.js, a module that the Worker imports as "#studio" and serves.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const { outputFiles } = await build({
  absWorkingDir: inProject('worker/studio'),
  entryPoints: [
    { in: 'main.tsx', out: 'app' },
    { in: 'styles/index.css', out: 'app' },
    { in: 'logo.svg', out: 'logo' },
  ],
  tsconfig: 'tsconfig.json',
  loader: { '.svg': 'copy' },
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2023',
  outdir: '.',
  write: false,
  logLevel: 'warning',
});

const files = Object.fromEntries(outputFiles.map(({ path, text, hash }) => [basename(path), { text, hash }]));
const code = `export const files = ${JSON.stringify(files)};\n`;
const target = inProject('dist/studio.js');

// Several wranglers may build at once, and none may read half a file.
if (!existsSync(target) || readFileSync(target, 'utf8') !== code) {
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(`${target}.${process.pid}`, code);
  renameSync(`${target}.${process.pid}`, target);
}
