import { DownloadError } from '../errors.js';
import type { AddressCheck, Resolver } from './transport.js';
import { bareHostname, isAddress } from './url.js';

/** Who may lead to a private address: the user and `local` pages, anyone (`allow`), or nobody (`refuse`). */
export type PrivateHosts = 'local' | 'allow' | 'refuse';

/** Names that never lead to the public Internet (RFC 6761, 6762, 8375, and ICANN's .internal). */
const LOCAL_NAME = /(^|\.)(localhost|localdomain|local|internal|home\.arpa)\.?$/;

interface GuardSettings {
  policy: PrivateHosts;
  isPrivateAddress(address: string): boolean;
  /** Whether the user named this URL's origin. */
  isGiven(url: URL): boolean;
  resolve: Resolver | undefined;
}

/** Keeps public pages from leading to the user's own network, by address, by name or by a name that changes. */
export class AddressGuard {
  readonly #settings: GuardSettings;
  /** Whether each host was private when first met. That verdict stands, which defeats DNS rebinding. */
  readonly #isPrivate = new Map<string, boolean>();
  readonly #lookUps = new Map<string, Promise<unknown>>();

  constructor(settings: GuardSettings) {
    this.#settings = settings;
  }

  /** Throws if the URL is known to be out of bounds. Gives the check for its host's addresses, if they need one. */
  async admit(url: URL, pageUrl: string, from: string | undefined): Promise<AddressCheck | undefined> {
    const { policy, isPrivateAddress } = this.#settings;
    if (policy === 'allow') return undefined;
    const host = bareHostname(url);
    const refusal = (problem: string): DownloadError =>
      new DownloadError('private_address', `${url.host} ${problem}.`, { url: pageUrl });
    const isRefused = `is a private address, ${policy === 'refuse' ? 'and those are refused here' : 'to which a public page may not lead'}`;
    const verdict = this.#verdict(host);
    const mayBePrivate = policy === 'local' && (from === undefined || (await this.#mayLeadInside(new URL(from), url)));
    if (verdict && !mayBePrivate) throw refusal(isRefused);
    if (isAddress(host) || LOCAL_NAME.test(host)) return undefined;

    return (addresses, canChoose) => {
      // A name with addresses of both kinds keeps to one, or a public server could pass for a local one.
      const wanted = mayBePrivate && (this.#verdict(host) ?? isPrivateAddress(addresses[0]));
      const fitting = addresses.filter((address) => isPrivateAddress(address) === wanted);
      if (fitting.length < (canChoose ? 1 : addresses.length)) {
        throw refusal(mayBePrivate ? 'has had both public and private addresses' : isRefused);
      }
      if (!this.#isPrivate.has(host)) this.#isPrivate.set(host, wanted);
      if (this.#isPrivate.get(host) !== wanted) throw refusal(isRefused);
      return fitting;
    };
  }

  #verdict(host: string): boolean | undefined {
    if (!this.#isPrivate.has(host)) {
      if (isAddress(host)) this.#isPrivate.set(host, this.#settings.isPrivateAddress(host));
      else if (LOCAL_NAME.test(host)) this.#isPrivate.set(host, true);
    }
    return this.#isPrivate.get(host);
  }

  async #mayLeadInside(page: URL, target: URL): Promise<boolean> {
    if (page.protocol === 'file:') return true;
    const host = bareHostname(page);
    // A resumed crawl follows links from a host that this process has not connected to yet.
    if (this.#verdict(host) === undefined && this.#settings.isGiven(page)) {
      if (page.host === target.host) return true;
      if (!this.#lookUps.has(host)) this.#lookUps.set(host, this.#lookUp(host));
      await this.#lookUps.get(host);
    }
    return this.#verdict(host) ?? false;
  }

  async #lookUp(host: string): Promise<void> {
    const { resolve, isPrivateAddress } = this.#settings;
    const addresses = await resolve?.(host).catch(() => undefined);
    if (addresses?.length && !this.#isPrivate.has(host)) this.#isPrivate.set(host, addresses.every(isPrivateAddress));
  }
}
