import { signal } from '@preact/signals';
import { messageOf, requestLines } from '../service/api.js';

export const MAX_SITEMAP_URLS = 50_000;

interface SitemapState {
  origin: string;
  urls: string[];
  loading: boolean;
  /** Why the list is empty or not whole. */
  problem?: string;
}

type Line = { type: 'url'; url: string } | { type: 'issue' | 'error'; message: string } | { type: 'done' };

export const sitemap = signal<SitemapState>({ origin: '', urls: [], loading: false });

let loading = new AbortController();

/** Reads the sitemaps of a page's site in the background. */
export async function loadSitemap(pageUrl: string): Promise<void> {
  const { origin } = new URL(pageUrl);
  if (origin === sitemap.value.origin && !sitemap.value.problem) return;
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  const change = (part: Partial<SitemapState>): void => {
    if (!signal.aborted) sitemap.value = { ...sitemap.value, ...part };
  };
  change({ origin, urls: [], loading: true, problem: undefined });
  try {
    const query = { url: `${origin}/`, limit: String(MAX_SITEMAP_URLS) };
    for await (const lines of requestLines<Line>('sitemap', { query, signal })) {
      change({ urls: sitemap.value.urls.concat(lines.flatMap((line) => (line.type === 'url' ? line.url : []))) });
      for (const line of lines) if ('message' in line) change({ problem: sitemap.value.problem ?? line.message });
    }
  } catch (error) {
    change({ problem: sitemap.value.problem ?? messageOf(error) });
  }
  change({ loading: false });
}
