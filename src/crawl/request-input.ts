import { InvalidOption } from '../errors.js';
import { normalizeMethod } from '../http/credentials.js';
import type { RequestInput } from './options/types.js';
import type { CrawlRequest } from './task.js';

/** Splits a request as users write it into its URL, still unchecked, and the rest in its stored form. */
export function readRequestInput(input: string | URL | RequestInput): CrawlRequest {
  if (typeof input === 'string' || input instanceof URL) return { url: String(input) };
  if (!input?.url) throw new InvalidOption('A request needs a "url".');
  const url = String(input.url);
  const body = typeof input.body === 'object' ? JSON.stringify(input.body) : input.body;
  const method = normalizeMethod({ url, method: input.method, body });
  return method === 'GET' ? { url } : { url, method, body, contentType: input.contentType };
}
