import { Page, type PageOptions } from '../extract/page/page.js';
import type { Download } from './client.js';

export function pageOf(download: Download, options: PageOptions): Page {
  const redirects = download.redirects.map((hop) => ({ ...hop, headers: new Headers(hop.headers) }));
  return new Page({ ...download, headers: new Headers(download.headers), redirects }, options);
}
