import { ReferenceCollector, refreshTarget } from '../../extract/references.js';
import { createResolver } from '../../extract/resolve-url.js';
import type { CrawlPlan } from '../plan.js';
import { productToken } from '../robots.js';
import { withoutFragment } from '../url-parts.js';

/** Gathers a page's references, each once. They are resolved at the end, as a `base` element may come late. */
export class PageLinks {
  readonly collector: ReferenceCollector;
  readonly #plan: CrawlPlan;
  readonly #hrefs = new Set<string>();
  #refresh: string | undefined;

  constructor(plan: CrawlPlan, userAgent: string, refreshHeader = '') {
    this.#refresh = refreshTarget(refreshHeader) ?? undefined;
    this.#plan = plan;
    this.collector = new ReferenceCollector({ assets: plan.options.assets, agent: productToken(userAgent) });
  }

  /** Takes in what the collector has seen so far. */
  gather(): void {
    for (const { href, kind } of this.collector.take()) {
      // Resolving is the costly step, and a long page has thousands of links that differ only in their fragment.
      if (kind === 'refresh') this.#refresh ??= href;
      else this.#hrefs.add(href.includes(' #') ? href : withoutFragment(href));
    }
  }

  resolve(url: string, baseHref: string | null, encoding: string): { links: string[]; refresh: string | null } {
    this.gather();
    const resolver = createResolver(url, baseHref && this.#plan.asServed(baseHref, url), encoding);
    const base = resolver('') ?? url;
    const resolve = (href: string): string | null => {
      const resolved = resolver(this.#plan.asServed(href, base));
      return resolved === null ? null : this.#plan.cleanResolved(resolved);
    };
    const links = new Set<string>();
    for (const href of this.#hrefs) {
      const link = resolve(href);
      if (link !== null) links.add(link);
    }
    return { links: [...links], refresh: this.#refresh === undefined ? null : resolve(this.#refresh) };
  }
}
