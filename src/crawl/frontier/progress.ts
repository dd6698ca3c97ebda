import type { CrawlEvent, CrawlStats, SkipEvent, SkipReason } from '../events.js';
import type { CrawlStore } from '../store/store.js';
import { firstRequestOf, type Task } from '../task.js';

/** The frontier's counters. They are saved with every commit. */
export interface Progress {
  stats: Omit<CrawlStats, 'queued' | 'tables'>;
  tables: [name: string, records: number][];
  /** The last id given to a lease or to a value on a shelf. */
  lastId: number;
  nextOrder: number;
  /** Pages that have used their share of `maxPages`. */
  counted: number;
  /** The greatest depth leased so far. */
  deepest: number;
  startRead: boolean;
  /** Why the first start URL to fail did. */
  startProblem?: string;
  /** Pages that wait, after failing `expect`, for the crawl to be resumed. */
  unexpected: number;
  stopped: boolean;
  done: boolean;
}

export function newProgress(): Progress {
  return {
    stats: { found: 0, pages: 0, records: 0, skipped: 0, errors: 0, requests: 0, bytes: 0 },
    tables: [],
    lastId: 0,
    nextOrder: 0,
    counted: 0,
    deepest: 0,
    startRead: false,
    unexpected: 0,
    stopped: false,
    done: false,
  };
}

/** Writes events to the log and counts them. */
export class Journal {
  readonly #store: CrawlStore;
  readonly #progress: Progress;

  constructor(store: CrawlStore, progress: Progress) {
    this.#store = store;
    this.#progress = progress;
  }

  emit(event: CrawlEvent): void {
    const { stats } = this.#progress;
    if (event.type === 'found') stats.found++;
    else if (event.type === 'page') stats.pages++;
    else if (event.type === 'skip') stats.skipped++;
    else if (event.type === 'error') stats.errors++;
    else if (event.type === 'record') this.#countRecord(event.table);
    this.#store.appendEvent(event);
  }

  /** Reports a task as left out, under the URL that led to it. `target` is where that redirects to. */
  skipTask(task: Task, reason: SkipReason, message?: string, target = task.asked && task.url): void {
    const event: SkipEvent = { type: 'skip', url: firstRequestOf(task).url, reason, from: task.from };
    if (target) event.target = target;
    if (message) event.message = message;
    this.emit(event);
  }

  #countRecord(table: string): void {
    const { stats, tables } = this.#progress;
    const entry = tables.find(([name]) => name === table);
    if (entry) entry[1]++;
    else tables.push([table, 1]);
    stats.records++;
  }
}
