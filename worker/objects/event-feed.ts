import { PIECE_LENGTH, toLine } from '../text-stream.js';
import type { StoredFrontier } from './stored-frontier.js';

const KEEP_ALIVE_MS = 15_000;
const EVENTS_PER_READ = 200;

/** Follows a crawl's log, for any number of clients, each at its own pace. */
export class EventFeed {
  readonly #waiting = new Set<() => void>();

  /** Call this when the log may have grown. */
  notify(): void {
    for (const wake of this.#waiting) wake();
  }

  #changeBy(deadline: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, deadline - Date.now());
      this.#waiting.add(wake);
    });
  }

  /** NDJSON of the events after `after`, up to `done`, which is sent whatever `after` and `types` are. */
  async *follow(
    open: () => Promise<StoredFrontier | undefined>,
    after: number,
    types?: string[],
  ): AsyncGenerator<string> {
    let seq = after;
    let wroteAt = Date.now();
    for (let stored = await open(); stored; stored = await open()) {
      const { store, frontier } = stored;
      if (frontier.done) seq = Math.min(seq, store.lastSeq - 1);
      let text = '';
      while (seq < store.lastSeq && text.length < PIECE_LENGTH) {
        for (const logged of store.readEvents(seq, EVENTS_PER_READ)) {
          const { event } = logged;
          seq = logged.seq;
          if (!types || types.includes(event.type) || event.type === 'done') text += toLine({ seq, ...event });
        }
      }
      const isOver = frontier.done && seq === store.lastSeq;
      // Only a write shows that a client has left. A space before the next line leaves that line valid JSON.
      if (!text && Date.now() >= wroteAt + KEEP_ALIVE_MS) text = ' ';
      if (text) {
        yield text;
        wroteAt = Date.now();
      } else {
        await this.#changeBy(wroteAt + KEEP_ALIVE_MS);
      }
      if (isOver) return;
    }
    yield toLine({ type: 'error', code: 'not_found', message: 'The crawl was deleted.' });
  }
}
