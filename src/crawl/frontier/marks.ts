import { digest } from '../digest.js';
import type { CrawlRequest } from '../task.js';

// The visited set keeps one number a request: its order of discovery, its depth and some flags.

/** A `found` event has been given, or none is due. */
export const ANNOUNCED = 1;
/** A `skip` event has been given. */
export const SKIPPED = 2;
/** It answered with a redirect. */
export const REDIRECTS = 4;
/** It has been queued as a detail page. */
export const DETAIL = 8;

const FLAG_RANGE = 16;
const DEPTH_RANGE = 2 ** 17;

/** The depth of a request that no task has been made for. */
export const UNCLAIMED = DEPTH_RANGE - 1;

/** The mark of a request that has never been seen. */
export const UNSEEN = UNCLAIMED * FLAG_RANGE;

export function hasFlag(mark: number, flag: number): boolean {
  return ((mark % FLAG_RANGE) & flag) !== 0;
}

export function withFlag(mark: number, flag: number): number {
  return hasFlag(mark, flag) ? mark : mark + flag;
}

export function depthOf(mark: number): number {
  return Math.floor(mark / FLAG_RANGE) % DEPTH_RANGE;
}

export function orderOf(mark: number): number {
  return Math.floor(mark / (FLAG_RANGE * DEPTH_RANGE));
}

export function withPlace(mark: number, order: number, depth: number): number {
  return (order * DEPTH_RANGE + Math.min(depth, UNCLAIMED - 1)) * FLAG_RANGE + (mark % FLAG_RANGE);
}

export function unclaimed(mark: number): number {
  return UNSEEN + (mark % FLAG_RANGE);
}

/** A request's key in the visited set. A URL holds no space, so keys cannot clash with one. */
export function keyOf({ url, method, body }: CrawlRequest): string {
  return method === undefined ? url : `${url} ${method} ${digest(body ?? '')}`;
}
