import type { ExtractedRecord } from '../extract/schema/index.js';
import type { StoredCookie } from '../http/index.js';
import type { Issue } from '../issue.js';
import type { RedirectHop, SkipReason } from './events.js';
import type { Robots } from './robots.js';
import type { CrawlRequest, DraftRecord, Lead, Task } from './task.js';

// What passes between a frontier and its fetchers. All of it survives a structured clone, so they can run apart.

/** The right to make exactly one request. */
export interface Lease {
  id: number;
  /** The request must not start before this time. */
  notBefore: number;
  task: Task;
}

/** A frontier's answer to a request for work. */
export interface Grant {
  leases: Lease[];
  /** Cookies that other fetchers have received since the `cookieVersion` asked with. */
  cookies: StoredCookie[];
  cookieVersion: number;
  /** When there may be more work although no lease has ended, or null. */
  wakeAt: number | null;
}

/** A part of what a page holds. Each list of URLs is free of duplicates and fragments. */
export interface Batch {
  /** URLs one link further away. From a sitemap, its pages. */
  links?: string[];
  /** Links that the page forbids following. */
  unfollowed?: string[];
  /** Further sitemaps, from a sitemap. */
  sitemaps?: string[];
  records?: DraftRecord[];
}

/** The origin answered with a page. */
export interface PageOutcome {
  type: 'page';
  status: number;
  mediaType: string;
  headers: Record<string, string>;
  content?: string;
  links?: string[];
  issues?: Issue[];
  /** Pages at the same depth: a meta refresh, the next page, and what a handler queues. */
  continuations?: Lead[];
  /** The fields of a detail page. */
  detail?: ExtractedRecord;
  /** A handler has ended the crawl. */
  stop?: boolean;
}

/** The request failed. */
export interface ErrorOutcome {
  type: 'error';
  code: string;
  message: string;
  status?: number;
  /** Set when another attempt may succeed: milliseconds to wait first. */
  retryIn?: number;
  /** Set when the host asks for fewer requests: milliseconds for which it is to get none. */
  pause?: number;
}

/** The origin pointed elsewhere. */
export interface RedirectOutcome {
  type: 'redirect';
  hop: RedirectHop;
  request: CrawlRequest;
  /** A start URL has moved within its site. */
  widensScope?: boolean;
  /** The user's headers, cookies and params do not go to the new address. */
  leavesCredentials?: boolean;
}

/** How a request ended. */
export type Outcome =
  | PageOutcome
  | ErrorOutcome
  | RedirectOutcome
  | { type: 'robots'; robots: Robots }
  | { type: 'skip'; reason: SkipReason; message?: string }
  /** There is nothing to report but the batch: a sitemap, or the page after the last. `fault` cut a sitemap short. */
  | { type: 'read'; fault?: { code: string; message: string } }
  /** A next page has the records of the one before, and they are dropped. */
  | { type: 'repeat' }
  /** The fetcher was stopped, which is not the page's fault. */
  | { type: 'released' };

/** What a fetcher hands back for a lease. */
export interface VisitResult {
  leaseId: number;
  outcome: Outcome;
  /** Whatever was not sent ahead with `append`. */
  batch?: Batch;
  cookies?: StoredCookie[];
  bytes?: number;
  /** The answer came from the disk, so the host is owed no delay. */
  local?: boolean;
}
