import { CrawlError } from '../errors.js';
import { storable } from './store/codec.js';
import type { HandlerState } from './visit/handler.js';

/**
 * Handlers share one `state` object and may run side by side. A commit must hold the changes of exactly the pages in it,
 * so it shuts this gate, and waits until every page whose handler has started has been completed.
 */
export class HandlerGate {
  readonly state: HandlerState;
  readonly #inside = new Set<number>();
  #waiting: (() => void)[] | undefined;

  constructor(state: HandlerState) {
    this.state = state;
  }

  get isClear(): boolean {
    return this.#inside.size === 0;
  }

  /** The state as it is to be saved. */
  savedState(): HandlerState {
    try {
      return storable(this.state);
    } catch (cause) {
      throw new CrawlError('handler_failed', `The handler's state cannot be saved: ${Object(cause).message}.`, {
        cause,
      });
    }
  }

  async enter(leaseId: number): Promise<HandlerState> {
    while (this.#waiting) await new Promise<void>((resolve) => this.#waiting?.push(resolve));
    this.#inside.add(leaseId);
    return this.state;
  }

  leave(leaseId: number): void {
    this.#inside.delete(leaseId);
  }

  shut(): void {
    this.#waiting ??= [];
  }

  open(): void {
    for (const resolve of this.#waiting ?? []) resolve();
    this.#waiting = undefined;
  }
}
