import { DownloadError } from '../errors.js';
import type { Reply } from './reply.js';

const PASSING_STATUSES = new Set([408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524]);
const PASSING_FAILURES = new Set([
  'connection',
  'refused',
  'timeout',
  'proxy',
  'blocked',
  'browser_crashed',
  'loader_failed',
]);
const FIRST_BACK_OFF = 500;
const MAX_BACK_OFF = 30_000;
/** An origin that asks for a longer wait is not asked again, rather than asked too soon. */
const MAX_RETRY_AFTER = 3_600_000;

/** The wait that a Retry-After header asks for, in milliseconds. */
function parseRetryAfter({ 'retry-after': value = '', date = '' }: Reply['headers']): number | undefined {
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  // Date.parse alone would read "-5" as a year. HTTP's three date forms all begin with a weekday, and are in GMT.
  if (!/^(mon|tue|wed|thu|fri|sat|sun)/i.test(value)) return undefined;
  const until = Date.parse(/\d:\d\d \d{4}$/.test(value) ? `${value} GMT` : value);
  return Number.isNaN(until) ? undefined : Math.max(until - (Date.parse(date) || Date.now()), 0);
}

/** The error for a response with a status that is not accepted. */
export function statusError({ url, status, headers }: Pick<Reply, 'url' | 'status' | 'headers'>): DownloadError {
  const message = url.startsWith('file:') ? `${url} does not exist.` : `${url} answered with status ${status}.`;
  return new DownloadError('http_status', message, { url, status, retryAfter: parseRetryAfter(headers) });
}

/** Whether another attempt may succeed. */
export function isRetryable(error: unknown): boolean {
  if (!(error instanceof DownloadError) || (error.retryAfter ?? 0) > MAX_RETRY_AFTER) return false;
  if (error.code === 'http_status') return PASSING_STATUSES.has(error.status ?? 0);
  if (error.code === 'dns') return String(error.cause).includes('EAI_AGAIN');
  return PASSING_FAILURES.has(error.code);
}

/** Whether the origin asks for fewer requests. */
export function isThrottled(error: unknown): boolean {
  return error instanceof DownloadError && error.code !== 'proxy' && (error.status === 429 || error.status === 503);
}

/** Milliseconds to wait after failed attempt number `attempt`, from 1: Retry-After, or else back-off with jitter. */
export function retryDelay(attempt: number, error?: unknown): number {
  if (error instanceof DownloadError && error.retryAfter !== undefined) {
    return Math.min(error.retryAfter, MAX_RETRY_AFTER);
  }
  const longest = Math.min(FIRST_BACK_OFF * 2 ** (attempt - 1), MAX_BACK_OFF);
  return Math.round((longest * (1 + Math.random())) / 2);
}
