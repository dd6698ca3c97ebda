import { CookieJar as CheckingJar } from 'tough-cookie';
import type { StoredCookie } from './cookie-jar.js';

/** Reads a Set-Cookie header. Gives nothing for one that is malformed, or for a domain that `url` may not speak for. */
export function parseSetCookie(header: string, url: string): StoredCookie | undefined {
  const cookie = new CheckingJar(undefined, { looseMode: true }).setCookieSync(header, url, { ignoreError: true });
  if (!cookie?.domain) return undefined;
  const expires = cookie.expiryTime() ?? Number.POSITIVE_INFINITY;
  return {
    name: cookie.key,
    value: cookie.value,
    domain: cookie.hostOnly ? new URL(url).hostname : cookie.domain,
    path: cookie.path ?? '/',
    hostOnly: cookie.hostOnly ?? false,
    secure: cookie.secure,
    ...(cookie.httpOnly && { httpOnly: true }),
    expires: expires === Number.POSITIVE_INFINITY ? null : Math.max(expires, 0),
  };
}
