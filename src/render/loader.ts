import type { Node } from '../dom/node.js';
import type { Action } from '../extract/schema/actions.js';

/** A page that a `Loader` is asked for. */
export interface LoadRequest {
  url: string;
  method: string;
  body: string | Uint8Array | undefined;
  /** What the client would send to this URL, with its cookies and User-Agent. */
  headers: Record<string, string>;
  /** What to do on the page before it is read. */
  actions: readonly Action[];
  /** Fires when the page's time is up or the caller has left. */
  signal: AbortSignal;
}

/** A page as a `Loader` gives it. */
export interface LoadResult {
  /** The finished page: its tree, or its markup. */
  document: Node | string;
  /** Where it ended up. Default: the URL asked for. */
  url?: string;
  /** The origin's status. Default: 200. */
  status?: number;
  headers?: Record<string, string>;
}

/** Loads pages in place of Trawlet's own browser, for instance through a rendering service. */
export interface Loader {
  /** A failure is tried again within `retries`, unless it is a `CrawlError` that cannot pass. */
  load(request: LoadRequest): Promise<LoadResult>;
}
