import { parseHtml } from '../../dist/index.js';

/** One page of about `bytes` bytes, made of the bodies of real ones. */
export function hugePage(pages, bytes) {
  const bodies = Buffer.from(
    pages.map((page) => parseHtml(page.bytes, { encoding: 'utf-8' }).find('body')?.innerHtml()).join(''),
  );
  return Buffer.concat([Buffer.from('<!doctype html><body>'), ...Array(Math.ceil(bytes / bodies.length)).fill(bodies)]);
}
