import type { CrawlStore } from '../store/store.js';
import type { Task } from '../task.js';

/** A task with its place in the store, where it stays until it has been completed. */
export interface Queued {
  shelf: string;
  id: number;
  task: Task;
}

const READ_AHEAD = 200;

/** A first-in, first-out list of tasks on a shelf, of which only the front is in memory. */
export class Lane {
  readonly shelf: string;
  readonly #store: CrawlStore;
  #front: Queued[] = [];
  /** The id of the last task that was brought into memory. */
  #cursor = 0;
  #holdsAll: boolean;

  constructor(store: CrawlStore, shelf: string, isNew: boolean) {
    this.#store = store;
    this.shelf = shelf;
    this.#holdsAll = isNew;
  }

  push(id: number, task: Task): void {
    this.#store.put(this.shelf, id, task);
    // A task that carries a record can be of any size, so it is read back when its turn comes.
    const fits = this.#front.length < (task.record ? 16 : READ_AHEAD);
    this.#holdsAll &&= fits;
    if (!this.#holdsAll) return;
    this.#front.push({ shelf: this.shelf, id, task });
    this.#cursor = id;
  }

  /** The first task, passing over those that were leased before a restart. `readAhead` bounds what is loaded. */
  peek(leased: ReadonlySet<number>, readAhead: number): Queued | undefined {
    while (this.#front.length === 0 && !this.#holdsAll) {
      const entries = this.#store.read<Task>(this.shelf, this.#cursor, Math.min(readAhead, READ_AHEAD));
      this.#holdsAll = entries.length === 0;
      this.#cursor = entries.at(-1)?.id ?? this.#cursor;
      this.#front = entries
        .filter(({ id }) => !leased.has(id))
        .map(({ id, value }) => ({ shelf: this.shelf, id, task: value }));
    }
    return this.#front[0];
  }

  shift(): void {
    this.#front.shift();
  }
}
