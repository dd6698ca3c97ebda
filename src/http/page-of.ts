import { Page, type PageOptions } from '../extract/page/page.js';
import type { Download } from './client.js';
import { isToken } from './credentials.js';
import type { HeaderMap } from './transport.js';

/** Leaves out a header that a sloppy server sent and that `Headers` refuses. */
function headersOf(map: HeaderMap): Headers {
  return new Headers(Object.entries(map).filter(([name, value]) => isToken(name) && !/[\0\r\n]/.test(value)));
}

export function pageOf(download: Download, options: PageOptions): Page {
  const redirects = download.redirects.map((hop) => ({ ...hop, headers: headersOf(hop.headers) }));
  return new Page({ ...download, headers: headersOf(download.headers), redirects }, options);
}
