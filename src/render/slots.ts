import { watchSignal } from '../http/abort.js';

/** A number of places, given out in the order in which they were asked for. */
export class Slots {
  #free: number;
  readonly #size: number;
  readonly #waiting = new Set<() => void>();

  constructor(size: number) {
    this.#free = this.#size = size;
  }

  get isUnused(): boolean {
    return this.#free === this.#size;
  }

  async take(signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    if (this.#free > 0) {
      this.#free--;
      return;
    }
    await new Promise<void>((resolve, reject) => {
      const admit = (): void => {
        unwatch?.();
        resolve();
      };
      const unwatch =
        signal &&
        watchSignal(signal, (reason) => {
          this.#waiting.delete(admit);
          reject(reason);
        });
      this.#waiting.add(admit);
    });
  }

  give(): void {
    const [next] = this.#waiting;
    if (this.#waiting.delete(next)) next();
    else this.#free++;
  }
}
