import { DownloadError } from '../errors.js';
import { MAX_TIMER, watchSignal } from './abort.js';
import { downloadError } from './failure.js';

export interface Limits {
  timeout: number;
  timeoutCovers: 'page' | 'silence';
  maxBytes: number;
  maxBufferBytes: number;
  signal: AbortSignal | undefined;
}

/** A timer that fires this many milliseconds late was held up. */
const LATE = 100;

/** The time left for one page. It runs only while something is awaited from the origin. */
export class Patience {
  readonly limits: Limits;
  waited = 0;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  /** Settles as `pending` does, unless time runs out or the signal fires. On any failure it calls `giveUp`. */
  wait<T>(pending: Promise<T>, url: string, giveUp: () => void): Promise<T> {
    const { timeout, timeoutCovers, signal } = this.limits;
    const left = timeoutCovers === 'page' ? timeout - this.waited : timeout;
    const delay = Math.min(Math.max(left, 0), MAX_TIMER);
    let start = performance.now();
    return new Promise((resolve, reject) => {
      let isWaiting = true;
      const stop = (): void => {
        isWaiting = false;
        clearTimeout(timer);
        unwatch?.();
        this.waited += performance.now() - start;
      };
      const fail = (error: unknown): void => {
        if (!isWaiting) return;
        stop();
        reject(error);
        giveUp();
      };
      const giveTimeout = (): void => fail(this.#timeoutError(url));
      let timer = setTimeout(() => {
        if (performance.now() - start < delay + LATE) return giveTimeout();
        // The process itself was busy, and the answer may be lying unread.
        start = performance.now();
        timer = setTimeout(giveTimeout, delay);
      }, delay);
      const unwatch = signal && watchSignal(signal, fail);
      pending.then(
        (value) => {
          if (isWaiting) stop();
          resolve(value);
        },
        (error: unknown) => fail(downloadError(error, url)),
      );
      if (signal?.aborted) fail(signal.reason);
    });
  }

  #timeoutError(url: string): DownloadError {
    const { timeout, timeoutCovers } = this.limits;
    const problem = timeoutCovers === 'page' ? 'did not arrive within' : 'sent nothing for';
    const message = `${url} ${problem} ${Math.round(timeout)} ms. The limit is set by "timeout".`;
    return new DownloadError('timeout', message, { url });
  }
}
