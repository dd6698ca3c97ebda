// `links` and `select` beside HTMLRewriter in workerd, reading fetch bodies from a loopback origin.
import { hugePage } from './support/huge-page.js';
import { startOrigin } from './support/origin.js';
import { loadPages, totalBytes } from './support/pages.js';
import { race } from './support/race.js';
import { bundleFile, startWorkerd } from './support/workerd.js';

const pages = loadPages();
const huge = hugePage(pages, 100e6);
const { origin, stop } = await startOrigin([...pages.map((page) => page.bytes), huge]);
const worker = await startWorkerd(await bundleFile(new URL('support/page-worker.js', import.meta.url)));

const INPUTS = [
  [`${pages.length} pages`, totalBytes(pages), pages.map((_, index) => index).join(), {}],
  [`one page of ${(huge.length / 1e6).toFixed(0)} MB`, huge.length, String(pages.length), { rounds: 3, warmUp: 0 }],
];
try {
  for (const [input, bytes, paths, rounds] of INPUTS) {
    for (const selector of ['', 'a[href]', 'div p']) {
      const run = (contender) => () => worker.ask({ contender, origin, paths, selector });
      const contenders = {
        trawlet: run('trawlet'),
        HTMLRewriter: run('HTMLRewriter'),
        'the download alone': run('download'),
      };
      await race(
        `workerd: ${selector ? `select ${selector}, with text` : 'links'}, ${input}`,
        bytes,
        contenders,
        rounds,
      );
    }
  }
} finally {
  await worker.stop();
  stop();
}
