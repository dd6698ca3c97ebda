import type { CrawlEvent, LoggedEvent } from '../events.js';

/** A value on a shelf. */
export interface Entry<T> {
  id: number;
  value: T;
}

/**
 * Where a frontier keeps a crawl. Every method is synchronous, and reads see earlier writes at once. Writes become
 * durable together, at `commit`. After any method has thrown, drop the store and its frontier and open new ones.
 * Values are JSON data that may hold dates, and must not be changed once they are put.
 */
export interface CrawlStore {
  /** The number kept for each key of the visited set, or undefined for a key that has none. */
  getMarks(keys: string[]): (number | undefined)[];
  setMark(key: string, mark: number): void;

  /** Adds or replaces a value. A shelf is a list ordered by id; ids are positive and first put in rising order. */
  put(shelf: string, id: number, value: unknown): void;
  delete(shelf: string, id: number): void;
  /** The first values of a shelf with an id above `after`: at most `limit`, and at least one if there is any. */
  read<T>(shelf: string, after: number, limit: number): Entry<T>[];
  /** The names of the shelves that start with `prefix` and hold something. */
  shelves(prefix: string): string[];

  /** The `seq` of the newest event, or 0. */
  readonly lastSeq: number;
  appendEvent(event: CrawlEvent): void;
  /** The first events after `after`: at most `limit`, and at least one if there is any. */
  readEvents(after: number, limit: number): LoggedEvent[];

  commit(): void;
}

/** Every value of a shelf, read a few at a time. */
export function* readShelf<T>(store: CrawlStore, shelf: string): Generator<Entry<T>> {
  let entries = store.read<T>(shelf, 0, 200);
  while (entries.length > 0) {
    yield* entries;
    entries = store.read<T>(shelf, entries[entries.length - 1].id, 200);
  }
}

/** The value of a shelf that holds only one. */
export function readValue<T>(store: CrawlStore, shelf: string): T | undefined {
  return store.read<T>(shelf, 0, 1)[0]?.value;
}

/** The log from `after` to its end, in batches. */
export function* readLog(store: CrawlStore, after = 0): Generator<LoggedEvent[]> {
  for (let seq = after; seq < store.lastSeq; ) {
    const events = store.readEvents(seq, 1000);
    seq += events.length;
    yield events;
  }
}
