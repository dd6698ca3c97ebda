import type { CrawlPlan } from '../plan.js';
import type { Scope } from '../scope.js';
import type { CrawlStore } from '../store/store.js';
import type { Journal, Progress } from './progress.js';
import type { Scheduler } from './scheduler.js';

/** What the parts of one frontier share. */
export interface Context {
  plan: CrawlPlan;
  store: CrawlStore;
  progress: Progress;
  journal: Journal;
  scheduler: Scheduler;
  scope: Scope;
  now: () => number;
}
