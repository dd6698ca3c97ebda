import type { Protocol } from 'devtools-protocol';
import { type Cookie, type CookieJar, cookieApplies, cookieKey, type StoredCookie } from '../../http/cookie-jar.js';
import type { Session } from '../devtools/session.js';

function fromBrowser({ name, value, domain, path, secure, expires, session }: Protocol.Network.Cookie): StoredCookie {
  const scope = { domain: domain.replace(/^\./, ''), path, hostOnly: !domain.startsWith('.') };
  return { name, value, ...scope, secure, expires: session ? null : Math.round(expires * 1000) };
}

function forBrowser(cookie: StoredCookie, url: URL): Protocol.Network.CookieParam {
  const { name, value, domain, path, hostOnly, secure, expires } = cookie;
  const scope = hostOnly ? { url: `${url.protocol}//${domain}/` } : { domain: `.${domain}` };
  return { name, value, ...scope, path, secure, expires: expires === null ? undefined : Math.max(expires / 1000, 1) };
}

/**
 * Keeps `document.cookie` in step with the client's jar. Requests get their cookies from the client alone, so the
 * browser holds only what scripts may read, and never an HttpOnly cookie.
 */
export class CookieBridge {
  readonly #root: Session;
  readonly #browserContextId: string;
  readonly #jar: CookieJar;
  /** What the browser was last known to hold, by key. */
  #held = new Map<string, StoredCookie>();
  /** One exchange at a time, or an older reading could undo a newer cookie. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(root: Session, browserContextId: string, jar: CookieJar) {
    this.#root = root;
    this.#browserContextId = browserContextId;
    this.#jar = jar;
  }

  /** Lets the scripts of a page at `url` read the jar's cookies, and those that the user `given`. */
  offer(url: URL, given: Cookie[]): Promise<void> {
    return this.#inTurn(async () => {
      const fromSite = this.#jar.cookiesFor(url);
      const defaults = { domain: url.hostname, path: '/', hostOnly: true, secure: false, expires: null };
      const users = given
        .filter(({ name }) => !fromSite.some((cookie) => cookie.name === name))
        .map(({ name, value, httpOnly }) => ({ ...defaults, name, value, httpOnly }));
      const readable = [...fromSite, ...users].filter(({ httpOnly }) => !httpOnly);
      const wanted = new Map(readable.map((cookie) => [cookieKey(cookie), cookie]));
      const stale = this.#heldFor(url).filter((cookie) => !wanted.has(cookieKey(cookie)));
      const fresh = [...wanted].filter(([key, { value }]) => this.#held.get(key)?.value !== value);
      const changes = [...stale.map((cookie) => ({ ...cookie, expires: 0 })), ...fresh.map(([, cookie]) => cookie)];
      const browserContextId = this.#browserContextId;
      // One by one, since a cookie that the browser refuses would take the others with it.
      const setting = changes.map(async (cookie) => {
        await this.#root.send('Storage.setCookies', { browserContextId, cookies: [forBrowser(cookie, url)] });
        if (cookie.expires === 0) this.#held.delete(cookieKey(cookie));
        else this.#held.set(cookieKey(cookie), cookie);
      });
      await Promise.allSettled(setting);
    });
  }

  /** Whether the Cookie header that the browser would send to `url` shows the work of a script. */
  differs(url: URL, header: string | undefined): boolean {
    const expected = this.#heldFor(url).map(({ name, value }) => (name ? `${name}=${value}` : value));
    return expected.sort().join('; ') !== (header ?? '').split('; ').sort().join('; ');
  }

  /** Puts into the jar what scripts have set or deleted. */
  collect(): Promise<void> {
    return this.#inTurn(async () => {
      const { cookies } = await this.#root.send('Storage.getCookies', { browserContextId: this.#browserContextId });
      const former = this.#held;
      this.#held = new Map(cookies.map(fromBrowser).map((cookie) => [cookieKey(cookie), cookie]));
      for (const [key, cookie] of this.#held) {
        if (former.get(key)?.value !== cookie.value) this.#jar.setFromScript(cookie);
      }
      for (const [key, cookie] of former) if (!this.#held.has(key)) this.#jar.setFromScript({ ...cookie, expires: 0 });
    });
  }

  #heldFor(url: URL): StoredCookie[] {
    return [...this.#held.values()].filter((cookie) => cookieApplies(cookie, url));
  }

  #inTurn(exchange: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(exchange);
    this.#queue = done.catch(() => {});
    return done;
  }
}
