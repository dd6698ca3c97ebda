import { CrawlError, DownloadError, ParserError } from '../errors.js';
import { Client } from '../http/client.js';
import type { ClientOptions } from '../http/options.js';
import { parseRequestUrl, stripUrl } from '../http/url.js';
import type { IssueHandler } from '../issue.js';
import { fetchRobots } from './robots-fetch.js';
import { readSitemap, sitemapLocations } from './sitemap.js';

/** A page that a sitemap lists. */
export interface SitemapPage {
  url: string;
  /** When it last changed, as the sitemap writes it. */
  lastmod?: string;
  /** The sitemap that lists it. */
  sitemap: string;
}

/** Settings of `sitemapPages`. */
export interface SitemapOptions extends ClientOptions {
  /** Takes each sitemap that cannot be read, and the others are still listed. Without it, the first one throws. */
  onIssue?: IssueHandler;
}

interface Pending {
  url: string;
  from?: string;
}

/** As many as one index may list. */
const MAX_SITEMAPS = 50_000;

/**
 * The pages in a site's sitemaps, each once, in batches as they download. `url` is a sitemap or a feed, or else any
 * page of the site, whose sitemaps are then looked for in robots.txt and at /sitemap.xml.
 */
export async function* sitemapPages(url: string, options: SitemapOptions = {}): AsyncGenerator<SitemapPage[]> {
  const client = new Client({ origins: [url], ...options });
  const start = stripUrl(parseRequestUrl(url));
  const walk = new SitemapWalk(client, options.onIssue);
  let firstFailure = '';
  try {
    if (start.pathname !== '/' || start.search) {
      try {
        return yield* walk.from([{ url: start.href }]);
      } catch (error) {
        if (!(error instanceof ParserError && error.code === 'invalid_sitemap') || walk.hasReadAny) throw error;
        firstFailure = `${error.message} `;
      }
    }
    const robots = await fetchRobots(client, start.href);
    const from = robots.sitemaps.length > 0 ? start.href : undefined;
    yield* walk.from(sitemapLocations(start.href, robots).map((location) => ({ url: location, from })));
  } catch (error) {
    if (!(error instanceof DownloadError && error.status === 404) || error.url === start.href) throw error;
    throw new DownloadError(error.code, `No sitemap was found: ${firstFailure}${error.message}`, error);
  } finally {
    client.close();
  }
}

class SitemapWalk {
  hasReadAny = false;
  readonly #client: Client;
  readonly #onIssue: IssueHandler | undefined;
  readonly #pages = new Set<string>();

  constructor(client: Client, onIssue: IssueHandler | undefined) {
    this.#client = client;
    this.#onIssue = onIssue;
  }

  /** Reads these sitemaps and those that they list. If none can be read, the last failure is thrown. */
  async *from(first: Pending[]): AsyncGenerator<SitemapPage[]> {
    const queue = new Map(first.map((pending) => [pending.url, pending]));
    let left = first.length;
    for (const pending of queue.values()) {
      left--;
      try {
        yield* this.#read(pending, queue);
      } catch (error) {
        if (!(error instanceof CrawlError) || !this.#onIssue || (left <= 0 && !this.hasReadAny)) throw error;
        this.#onIssue({ code: error.code, message: `A sitemap is left out: ${error.message}` });
      }
    }
  }

  async *#read({ url, from }: Pending, queue: Map<string, Pending>): AsyncGenerator<SitemapPage[]> {
    const reply = await this.#client.open(url, { from });
    const sitemap = reply.url;
    for await (const entries of readSitemap(reply, sitemap)) {
      this.hasReadAny = true;
      const pages: SitemapPage[] = [];
      for (const { kind, url, lastmod } of entries) {
        if (kind === 'sitemap') {
          if (queue.has(url)) continue;
          if (queue.size >= MAX_SITEMAPS)
            throw new ParserError('too_many_sitemaps', `${sitemap} leads to more than ${MAX_SITEMAPS} sitemaps.`);
          queue.set(url, { url, from: sitemap });
        } else if (!this.#pages.has(url)) {
          this.#pages.add(url);
          pages.push({ url, lastmod, sitemap });
        }
      }
      if (pages.length > 0) yield pages;
    }
    this.hasReadAny = true;
  }
}
