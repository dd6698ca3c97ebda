import type { Batch } from '../lease.js';
import { type CrawlStore, readShelf } from '../store/store.js';
import type { Task } from '../task.js';
import type { Queued } from './lane.js';

/** A task that a fetcher holds. */
export interface Held {
  queued: Queued;
  owner: string;
  /** When the lease runs out, or null for never. */
  expires: number | null;
  /** How many batches have been sent ahead. */
  staged: number;
}

/** A lease as it is saved: the task itself is still on its shelf. */
export type SavedLease = [id: number, shelf: string, taskId: number, held: Omit<Held, 'queued'>, counted: boolean];

/** The leases in flight, and the batches staged under them. */
export class Leases {
  readonly held = new Map<number, Held>();
  readonly #store: CrawlStore;

  constructor(store: CrawlStore, saved: SavedLease[] = []) {
    this.#store = store;
    for (const [id, shelf, taskId, rest, counted] of saved) {
      const [{ value }] = store.read<Task>(shelf, taskId - 1, 1);
      this.held.set(id, { ...rest, queued: { shelf, id: taskId, task: { ...value, counted } } });
    }
  }

  save(): SavedLease[] {
    return [...this.held].map(([id, { queued, ...rest }]) => [
      id,
      queued.shelf,
      queued.id,
      rest,
      !!queued.task.counted,
    ]);
  }

  stage(id: number, held: Held, batch: Batch): void {
    this.#store.put(`staged ${id}`, ++held.staged, batch);
  }

  /** A lease's batches in the order they were made, one in memory at a time. */
  *batches(id: number, held: Held, last: Batch | undefined): Generator<Batch> {
    if (held.staged > 0) for (const { value } of readShelf<Batch>(this.#store, `staged ${id}`)) yield value;
    if (last) yield last;
  }

  end(id: number, held: Held): void {
    for (let batch = 1; batch <= held.staged; batch++) this.#store.delete(`staged ${id}`, batch);
    this.held.delete(id);
  }
}
