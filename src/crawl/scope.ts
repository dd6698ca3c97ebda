import { hostOf, isFileUrl, pathOf } from './url-parts.js';

/** Which URLs belong to a crawl, measured from its start URLs. */
export type ScopeKind = 'host' | 'site' | 'prefix' | 'any';

/** The registrable domain of a URL's host, or null for an IP address or a name without one. */
export type DomainOf = (url: string) => string | null;

/** Loads the public suffix list, with its private section: `alice.github.io` and `bob.github.io` are two sites. */
export async function loadDomains(): Promise<DomainOf> {
  const { getDomain } = await import('tldts');
  return (url) => getDomain(url, { allowPrivateDomains: true });
}

/** The folder that a start URL stands for, with its final slash. A last segment with no extension, as in /docs or /3.11, is taken for a folder. */
function folderOf(url: string): string {
  const path = pathOf(url);
  const cut = path.lastIndexOf('/') + 1;
  return cut === path.length || /\.[a-z]/i.test(path.slice(cut)) ? path.slice(0, cut) : `${path}/`;
}

/** The URLs that a crawl may fetch. It starts empty and grows by `add`. */
export class Scope {
  readonly #kind: ScopeKind;
  readonly #domainOf: DomainOf | undefined;
  /** The start folders of each host. Files are under the empty host. */
  readonly #folders = new Map<string, Set<string>>();
  readonly #domains = new Set<string>();

  /** `domainOf` is needed for the kind `site` only. */
  constructor(kind: ScopeKind, domainOf?: DomainOf) {
    this.#kind = kind;
    this.#domainOf = domainOf;
  }

  /** Adds a start URL, or the address that one redirects to. */
  add(url: string): void {
    const host = hostOf(url);
    this.#folders.set(host, (this.#folders.get(host) ?? new Set<string>()).add(folderOf(url)));
    const domain = this.#domainOf?.(url);
    if (domain) this.#domains.add(domain);
  }

  allows(url: string): boolean {
    if (this.#kind === 'prefix' || isFileUrl(url)) return this.folderHolding(url) !== undefined;
    if (this.#kind === 'any' || this.#folders.has(hostOf(url))) return true;
    return this.#kind === 'site' && this.#domains.has(this.#domainOf?.(url) ?? '');
  }

  /** The path below the outermost start folder that holds the URL, or else its whole path. */
  pathBelowStart(url: string): string {
    return pathOf(url).slice(this.folderHolding(url)?.length ?? 0);
  }

  /** The path of the outermost start folder that holds the URL. */
  folderHolding(url: string): string | undefined {
    const folders = this.#folders.get(hostOf(url));
    if (!folders) return undefined;
    const path = `${pathOf(url)}/`;
    for (let slash = 0; slash >= 0; slash = path.indexOf('/', slash + 1)) {
      const folder = path.slice(0, slash + 1);
      if (folders.has(folder)) return folder;
    }
    return undefined;
  }
}
