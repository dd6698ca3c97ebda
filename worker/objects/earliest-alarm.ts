import type { RowMeter } from './stored-frontier.js';

/** An object's one alarm, for many reasons to wake. It only ever moves earlier, as each change is a row written. */
export class EarliestAlarm {
  readonly #storage: DurableObjectStorage;
  readonly #rows: RowMeter;
  #at = Number.POSITIVE_INFINITY;

  constructor(storage: DurableObjectStorage, rows: RowMeter) {
    this.#storage = storage;
    this.#rows = rows;
  }

  ringBy(at: number): void {
    if (at >= this.#at) return;
    this.#at = at;
    this.#rows.total++;
    void this.#storage.setAlarm(at);
  }

  hasRung(): void {
    this.#at = Number.POSITIVE_INFINITY;
  }
}
