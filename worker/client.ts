import type { ClientOptions } from 'trawlet';
import { allowsPrivateHosts, type Env } from './env.js';

/** What holds for every request that the service makes: for a page, in a crawl or to a webhook. */
export function clientOptions(env: Env): ClientOptions {
  return { privateHosts: allowsPrivateHosts(env) ? 'allow' : 'refuse' };
}
