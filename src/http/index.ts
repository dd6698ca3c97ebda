export type { PrivateHosts } from './address-guard.js';
export type { Download } from './client.js';
export { type Cookie, CookieJar, cookieKey, type StoredCookie } from './cookie-jar.js';
export type { GivenCookies, Params } from './credentials.js';
export {
  DEFAULT_USER_AGENT,
  type HttpRequest,
  type PageParsing,
  type RequestOptions,
  type SendOptions,
} from './options.js';
export type { BlockedTest, ProxiedResponse, ProxyStats } from './proxy-pool.js';
export { redirectLoopError, redirectRequest } from './redirect.js';
export type { Redirect, Reply } from './reply.js';
export { isRetryable, isThrottled, retryDelay, statusError } from './retry.js';
export type { HeaderMap, Mirror, Resolver } from './transport.js';
