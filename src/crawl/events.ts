import type { Issue } from '../issue.js';

/** A URL in scope, reported once, without its fragment. */
export interface FoundEvent {
  type: 'found';
  url: string;
  depth: number;
  /** The page or sitemap that named it first. */
  from: string;
}

/** One answer of a redirect chain. */
export interface RedirectHop {
  status: number;
  url: string;
  headers: Record<string, string>;
}

/** A URL that was fetched. `url` is the address after redirects. */
export interface PageEvent {
  type: 'page';
  url: string;
  depth: number;
  /** The page that led here, or null for a start URL. */
  from: string | null;
  /** Its place in the order of discovery, from 0. */
  order: number;
  /** The path below the start URL's folder. Outside that folder, the whole path, which starts with a slash. */
  path: string;
  status: number;
  /** What the media type says it is: `page`, `image`, `document`, `feed` and so on. */
  kind: string;
  headers: Record<string, string>;
  redirects: RedirectHop[];
  /** The body in the form that the `content` option names. */
  content?: string;
  /** Every URL that the page refers to, with the `links` option. */
  links?: string[];
  issues?: Issue[];
}

/** A row of a table. */
export interface RecordEvent {
  type: 'record';
  table: string;
  url: string;
  /** When the page was fetched, in ISO 8601 form. */
  fetchedAt: string;
  data: Record<string, unknown>;
  issues?: Issue[];
}

/** Why a URL was left out. */
export type SkipReason =
  'scope' | 'exclude' | 'include' | 'type' | 'size' | 'robots' | 'nofollow' | 'duplicate' | 'maxPages' | 'stopped';

/** A URL that was left out. */
export interface SkipEvent {
  type: 'skip';
  url: string;
  reason: SkipReason;
  from: string | null;
  /** Where `url` redirects to, when it is that address which was left out. */
  target?: string;
  message?: string;
}

/** A URL that could not be read. The crawl goes on. */
export interface ErrorEvent {
  type: 'error';
  url: string;
  from: string | null;
  code: string;
  message: string;
  status?: number;
  /** The redirects that led to `url`, if any did. */
  redirects?: RedirectHop[];
}

/** Something that the user should know of, and that fails no page. */
export interface WarningEvent {
  type: 'warning';
  url: string;
  code: string;
  message: string;
}

/** The counts of a crawl, over all its runs. */
export interface CrawlStats {
  found: number;
  pages: number;
  records: number;
  skipped: number;
  errors: number;
  /** Every request, with redirects, retries, robots.txt and sitemaps. */
  requests: number;
  /** Body bytes read, decompressed. */
  bytes: number;
  /** Requests that are waiting or in flight. */
  queued: number;
  /** Records by table. */
  tables: Record<string, number>;
}

/** Why a finished crawl does not count as a success. */
export interface CrawlFailure {
  code: 'start_failed' | 'too_few_records' | 'expect_failed';
  message: string;
}

/** The last event of a crawl that ran to its end. */
export interface DoneEvent {
  type: 'done';
  stats: CrawlStats;
  failure?: CrawlFailure;
}

/** What `crawl` yields. */
export type CrawlEvent = FoundEvent | PageEvent | RecordEvent | SkipEvent | ErrorEvent | WarningEvent | DoneEvent;

/** An event with its place in the crawl's log. `seq` counts from 1, without gaps. */
export interface LoggedEvent {
  seq: number;
  event: CrawlEvent;
}
