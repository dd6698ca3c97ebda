import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { projectFolder } from './wrangler.js';

export const TARGETS = {
  workerd: { platform: 'browser', conditions: ['workerd', 'worker', 'browser'] },
  browser: { platform: 'browser' },
  neutral: { platform: 'neutral', mainFields: ['module', 'main'] },
  node: { platform: 'node' },
};

/** Bundles and minifies a program that imports the built package, as its user would. */
export async function bundleAsUser(contents, options) {
  const { outputFiles, metafile, warnings } = await build({
    stdin: { contents, resolveDir: projectFolder },
    absWorkingDir: projectFolder,
    // The project's own tsconfig would lead to the source.
    tsconfigRaw: '{}',
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    metafile: true,
    logLevel: 'silent',
    ...options,
  });
  const [{ text }] = outputFiles;
  const [{ inputs }] = Object.values(metafile.outputs);
  const files = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0 && file !== '<stdin>');
  return { code: text, gzipped: gzipSync(text).length, files, warnings: warnings.map(({ text }) => text) };
}
