import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { Miniflare } from 'miniflare';

/** Bundles a module as wrangler does. */
export async function bundleForWorkerd(options) {
  const conditions = ['workerd', 'worker', 'browser'];
  const { outputFiles } = await build({
    bundle: true,
    format: 'esm',
    write: false,
    conditions,
    tsconfigRaw: '{}',
    logLevel: 'error',
    ...options,
  });
  return outputFiles[0].text;
}

export const bundleFile = (url) => bundleForWorkerd({ entryPoints: [fileURLToPath(url)] });

/** Starts a Worker in a workerd of its own. `ask` gives the JSON that it answers with. */
export async function startWorkerd(script) {
  const workerd = new Miniflare({ modules: true, script, compatibilityDate: '2026-04-26', cf: false });
  const url = await workerd.ready;
  return {
    ask: async (query) => (await fetch(`${url}?${new URLSearchParams(query)}`)).json(),
    stop: () => workerd.dispose(),
  };
}
