import { ApiError } from './api-error.js';

/** Memory that the requests of one isolate share. */
export class MemoryBudget {
  readonly #limit: number;
  // The runtime can drop a request without running its clean-up. Its share is then freed when its memory is.
  readonly #shares = new Map<WeakRef<Share>, number>();
  #used = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** A share of `bytes`. Like `resize`, it throws a 429 if the budget has no room. */
  take(bytes: number): Share {
    const share: Share = { resize: (size) => this.#resize(key, size), release: () => this.#release(key) };
    const key = new WeakRef(share);
    this.#shares.set(key, 0);
    share.resize(bytes);
    return share;
  }

  #resize(key: WeakRef<Share>, bytes: number): void {
    const before = this.#shares.get(key);
    if (before === undefined) return;
    const fits = (): boolean => this.#used - before + bytes <= this.#limit;
    if (!fits()) for (const other of this.#shares.keys()) if (!other.deref()) this.#release(other);
    if (!fits()) {
      this.#release(key);
      throw new ApiError('busy', 'The pages being read at this moment take all the memory there is. Try again soon.');
    }
    this.#shares.set(key, bytes);
    this.#used += bytes - before;
  }

  #release(key: WeakRef<Share>): void {
    this.#used -= this.#shares.get(key) ?? 0;
    this.#shares.delete(key);
  }
}

export interface Share {
  resize(bytes: number): void;
  release(): void;
}
