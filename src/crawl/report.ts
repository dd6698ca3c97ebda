import { crawl } from './crawl.js';
import type { CrawlEvent, CrawlFailure, CrawlStats, RedirectHop } from './events.js';
import type { CrawlOptions } from './options/types.js';

/** A URL, with the pages that link to it. */
export interface LinkEntry {
  url: string;
  /** The status at the end of any redirects, or null if there was no answer or no request. */
  status: number | null;
  /** Where its redirects end. */
  target?: string;
  /** Why it could not be read. */
  error?: { code: string; message: string };
  /** Why it was not checked. */
  skipped?: string;
  backlinks: string[];
}

/** What links to what in a crawl. Entries and backlinks are sorted by URL. */
export interface LinkReport {
  urls: LinkEntry[];
  /** The entries that have an error. */
  broken: LinkEntry[];
  stats?: CrawlStats;
  failure?: CrawlFailure;
}

type Fate = Pick<LinkEntry, 'error' | 'skipped'> & { status?: number };

/** Builds a report from the events of a crawl that has the `links` option. */
export class LinkGraph {
  readonly #backlinks = new Map<string, string[]>();
  readonly #fates = new Map<string, Fate>();
  readonly #redirects = new Map<string, string>();
  #end: Pick<LinkReport, 'stats' | 'failure'> = {};

  add(event: CrawlEvent): void {
    if (event.type === 'page') {
      this.#settle(event.url, { status: event.status }, event.redirects);
      for (const link of event.links ?? []) if (link !== event.url) this.#backlinksOf(link).push(event.url);
    } else if (event.type === 'error' && event.code !== 'too_few_records') {
      const { url, status, code, message, redirects } = event;
      this.#settle(url, { status, error: { code, message } }, redirects);
    } else if (event.type === 'skip') {
      if (event.target) this.#redirects.set(event.url, event.target);
      const url = event.target ?? event.url;
      if (event.reason !== 'duplicate' && !this.#fates.has(url)) this.#settle(url, { skipped: event.reason });
    } else if (event.type === 'found' && event.depth === 0) {
      this.#backlinksOf(event.url).push(event.from);
    } else if (event.type === 'done') {
      this.#end = { stats: event.stats, failure: event.failure };
    }
  }

  report(): LinkReport {
    const urls = [...this.#backlinks.keys()].sort().map((url) => this.#entry(url));
    // Where a broken URL is reached only by a redirect, the link to mend is the one that redirects.
    const targets = new Set(this.#redirects.values());
    const broken = urls.filter(({ url, error, backlinks }) => error && (backlinks.length > 0 || !targets.has(url)));
    return { urls, broken, ...this.#end };
  }

  #entry(url: string): LinkEntry {
    const passed = new Set<string>();
    let target = url;
    while (this.#fates.get(target)?.status === undefined && !passed.has(target)) {
      passed.add(target);
      target = this.#redirects.get(target) ?? target;
    }
    const { status = null, ...fate } = this.#fates.get(target) ?? { skipped: 'depth' };
    return {
      url,
      status,
      ...(target !== url && { target }),
      ...fate,
      backlinks: [...new Set(this.#backlinksOf(url))].sort(),
    };
  }

  #settle(url: string, fate: Fate, redirects: RedirectHop[] = []): void {
    this.#fates.set(url, fate);
    this.#backlinksOf(url);
    for (const hop of redirects) this.#redirects.set(hop.url, url);
    if (redirects.length > 0) this.#backlinksOf(redirects[0].url);
  }

  #backlinksOf(url: string): string[] {
    const backlinks = this.#backlinks.get(url) ?? [];
    this.#backlinks.set(url, backlinks);
    return backlinks;
  }
}

/** Crawls a site, to any depth unless one is given, and gives each URL's backlinks and the broken links. */
export async function linkReport(options: Omit<CrawlOptions, 'state' | 'store' | 'resume'>): Promise<LinkReport> {
  const graph = new LinkGraph();
  for await (const event of crawl({ ...options, depth: options.depth ?? 'all', links: true })) graph.add(event);
  return graph.report();
}
