import { defineConfig } from 'tsup';
import { buildModules } from './scripts/build-modules.js';
import { writeLicenses } from './scripts/bundled-libraries.js';

export default defineConfig({
  entry: { worker: 'worker/index.ts' },
  dts: {
    entry: { index: 'src/index.ts', node: 'src/node/index.ts', worker: 'worker/index.ts' },
    compilerOptions: {
      types: ['node', '@cloudflare/workers-types'],
      lib: ['ESNext', 'DOM', 'DOM.Iterable', 'DOM.AsyncIterable'],
    },
  },
  format: 'esm',
  target: 'es2023',
  splitting: false,
  clean: true,
  external: ['trawlet', /^#/, /^cloudflare:/],
  async onSuccess() {
    await Promise.all([buildModules(), import(new URL('scripts/build-studio.js', import.meta.url).href)]);
    writeLicenses();
  },
});
