import { DownloadError } from '../errors.js';
import type { Resolver } from './transport.js';
import { bareHostname, isAddress } from './url.js';

/** Who may lead to a private address: the user and `local` pages, anyone (`allow`), or nobody (`refuse`). */
export type PrivateHosts = 'local' | 'allow' | 'refuse';

/** Names that never lead to the public Internet (RFC 6761, 6762, 8375, and ICANN's .internal). */
const LOCAL_NAME = /(^|\.)(localhost|localdomain|local|internal|home\.arpa)\.?$/;

type AddressTest = (address: string) => boolean;

/** Keeps public pages from leading to the user's own network, by address, by name or by a name that changes. */
export class AddressGuard {
  readonly #policy: PrivateHosts;
  readonly #isPrivateAddress: AddressTest;
  readonly #resolveGivenHost: (url: URL) => Promise<string[]> | undefined;
  /** Whether each host was private when first met. That verdict stands, which defeats DNS rebinding. */
  readonly #isPrivate = new Map<string, boolean>();

  /** `resolveGivenHost` looks up a host that the user named, and gives nothing for others. */
  constructor(
    policy: PrivateHosts,
    isPrivateAddress: AddressTest,
    resolveGivenHost: (url: URL) => ReturnType<Resolver> | undefined,
  ) {
    this.#policy = policy;
    this.#isPrivateAddress = isPrivateAddress;
    this.#resolveGivenHost = resolveGivenHost;
  }

  /** Throws if the URL is known to be out of bounds. Otherwise gives the check for the addresses of its host. */
  async admit(url: URL, pageUrl: string, from: string | undefined): Promise<(addresses: string[]) => void> {
    if (this.#policy === 'allow') return () => {};
    const host = bareHostname(url);
    const mayBePrivate = this.#policy === 'local' && (from === undefined || (await this.#isLocalPage(new URL(from))));
    if (!mayBePrivate && this.#verdict(host)) throw this.#refusal(pageUrl, from);
    return (addresses) => {
      const isPrivate = addresses.some(this.#isPrivateAddress);
      if (isPrivate && (!mayBePrivate || this.#verdict(host) === false)) throw this.#refusal(pageUrl, from);
      if (this.#verdict(host) === undefined) this.#isPrivate.set(host, isPrivate);
    };
  }

  #verdict(host: string): boolean | undefined {
    if (!this.#isPrivate.has(host)) {
      if (isAddress(host)) this.#isPrivate.set(host, this.#isPrivateAddress(host));
      else if (LOCAL_NAME.test(host)) this.#isPrivate.set(host, true);
    }
    return this.#isPrivate.get(host);
  }

  async #isLocalPage(page: URL): Promise<boolean> {
    if (page.protocol === 'file:') return true;
    const host = bareHostname(page);
    if (this.#verdict(host) === undefined) {
      // A resumed crawl follows links from a host that this process has not connected to yet.
      const addresses = await this.#resolveGivenHost(page)?.catch(() => undefined);
      if (addresses && !this.#isPrivate.has(host)) this.#isPrivate.set(host, addresses.every(this.#isPrivateAddress));
    }
    return this.#verdict(host) ?? false;
  }

  #refusal(url: string, from: string | undefined): DownloadError {
    const reason =
      this.#policy === 'refuse'
        ? 'and private addresses are refused here'
        : from === undefined
          ? 'though it was public before'
          : 'to which a public page may not lead';
    return new DownloadError('private_address', `${new URL(url).host} is a private address, ${reason}.`, { url });
  }
}
