import { readShelf } from '../store/store.js';
import { firstRequestOf, type Task } from '../task.js';
import type { Admission } from './admission.js';
import type { Context } from './context.js';

interface Parked {
  task: Task;
  /** Where the stats have counted it. */
  counter: 'errors' | 'skipped';
}

const SHELF = 'parked';

/** Keeps a task whose failure may pass, for a resumed crawl to try again. */
export function park({ store, progress }: Context, task: Task, counter: Parked['counter']): void {
  store.put(SHELF, ++progress.lastId, { task, counter } satisfies Parked);
}

/** Queues the parked tasks again, as they first were. */
export function unpark({ store, progress, scheduler }: Context, admission: Admission): void {
  for (const { id, value } of readShelf<Parked>(store, SHELF)) {
    const { role, depth, from, order, start, turn, meta, record, counted } = value.task;
    store.delete(SHELF, id);
    scheduler.add({ ...firstRequestOf(value.task), role, depth, from, order, start, turn, meta, record }, true);
    admission.unclaimTarget(value.task);
    if (counted) progress.counted--;
    progress.stats[value.counter]--;
    Object.assign(progress, { done: false, unexpected: 0, startProblem: undefined });
  }
}
