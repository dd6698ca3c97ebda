import type { CrawlEvent, LoggedEvent } from '../events.js';
import type { CrawlStore, Entry } from './store.js';

/** Keeps a crawl in memory, where it ends with the process. */
export class MemoryStore implements CrawlStore {
  readonly #marks = new Map<string, number>();
  readonly #shelves = new Map<string, Map<number, unknown>>();
  #events: LoggedEvent[] = [];
  #lastSeq = 0;

  getMarks(keys: string[]): (number | undefined)[] {
    return keys.map((key) => this.#marks.get(key));
  }

  setMark(key: string, mark: number): void {
    this.#marks.set(key, mark);
  }

  put(shelf: string, id: number, value: unknown): void {
    const values = this.#shelves.get(shelf);
    if (values) values.set(id, value);
    else this.#shelves.set(shelf, new Map([[id, value]]));
  }

  delete(shelf: string, id: number): void {
    const values = this.#shelves.get(shelf);
    if (values?.delete(id) && values.size === 0) this.#shelves.delete(shelf);
  }

  read<T>(shelf: string, after: number, limit: number): Entry<T>[] {
    const entries: Entry<T>[] = [];
    for (const [id, value] of this.#shelves.get(shelf) ?? []) {
      if (id > after && entries.push({ id, value: value as T }) === limit) break;
    }
    return entries;
  }

  shelves(prefix: string): string[] {
    return [...this.#shelves.keys()].filter((shelf) => shelf.startsWith(prefix));
  }

  get lastSeq(): number {
    return this.#lastSeq;
  }

  appendEvent(event: CrawlEvent): void {
    this.#events.push({ seq: ++this.#lastSeq, event });
  }

  readEvents(after: number, limit: number): LoggedEvent[] {
    const first = Math.max(0, after - (this.#lastSeq - this.#events.length));
    return this.#events.slice(first, first + limit);
  }

  /** Frees the events so far, once nobody will read them again. */
  discardEvents(): void {
    this.#events = [];
  }

  commit(): void {}
}
