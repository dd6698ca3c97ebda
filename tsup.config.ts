import { readdirSync } from 'node:fs';
import { defineConfig } from 'tsup';

const publicEntries = { index: 'src/index.ts', node: 'src/node/index.ts', worker: 'worker/index.ts' };

/** Each `#runtime/NAME` import has two builds, and package.json picks one by the runtime's export condition. */
function runtimeEntries(folder: string, variant: string): Record<string, string> {
  const names = readdirSync(folder).map((file) => file.replace(/\.ts$/, ''));
  return Object.fromEntries(names.map((name) => [`runtime/${variant}/${name}`, `${folder}/${name}.ts`]));
}

export default defineConfig({
  entry: {
    ...publicEntries,
    cli: 'src/cli/main.ts',
    ...runtimeEntries('src/runtime', 'portable'),
    ...runtimeEntries('src/node/runtime', 'node'),
  },
  dts: {
    entry: publicEntries,
    compilerOptions: {
      types: ['node', '@cloudflare/workers-types'],
      lib: ['ESNext', 'DOM', 'DOM.Iterable', 'DOM.AsyncIterable'],
    },
  },
  format: 'esm',
  target: 'es2023',
  splitting: true,
  clean: true,
  removeNodeProtocol: false,
  external: [/^#runtime\//, /^cloudflare:/, '#studio'],
  onSuccess: 'node scripts/build-studio.js',
});
