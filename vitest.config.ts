import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Tests import the source, with the `#runtime/*` variant of the runtime that they run in. */
function aliases(runtimeFolder: string): { find: RegExp; replacement: string }[] {
  return [
    { find: /^#runtime\/(.*)$/, replacement: here(`${runtimeFolder}/$1.ts`) },
    { find: /^trawlet$/, replacement: here('src/index.ts') },
    { find: /^trawlet\/node$/, replacement: here('src/node/index.ts') },
  ];
}

export default defineConfig({
  test: {
    projects: [
      {
        resolve: { alias: aliases('src/node/runtime') },
        test: {
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: ['test/worker/pool/**'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
