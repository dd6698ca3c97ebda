import { type CrawlStore, readValue } from '../store/store.js';
import type { CookieChange } from './cookie-book.js';
import type { SavedLease } from './leases.js';
import type { Progress } from './progress.js';
import type { SchedulerState } from './scheduler.js';

/** All that changes with every page, in one value, so that it costs one row a commit. */
export interface Snapshot {
  progress: Progress;
  scheduler: SchedulerState;
  leases: SavedLease[];
  cookies: CookieChange[];
}

export const SNAPSHOT_SHELF = 'frontier';

/** The tables that have records in a store. */
export function readTableNames(store: CrawlStore): string[] {
  return readValue<Snapshot>(store, SNAPSHOT_SHELF)?.progress.tables.map(([name]) => name) ?? [];
}
