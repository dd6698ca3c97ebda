import type { Protocol } from 'devtools-protocol';

const AWAITED = new Set(['Script', 'XHR', 'Fetch', 'Stylesheet']);
/** A response whose body no script reads is never reported as over. */
const UNREAD_BODY_MS = 300;

/** The requests that a page may be waiting for: from when it begins one until it has the answer. */
export class PendingRequests {
  /** Counts the starts and ends. */
  changes = 0;
  readonly #requests = new Map<string, { url: string; until: number }>();

  get urls(): string[] {
    const now = performance.now();
    return [...this.#requests.values()].filter(({ until }) => until > now).map(({ url }) => url);
  }

  /** A worker's script has no loader, and its end is told to the worker. */
  addIfAwaited({ requestId, request, type = 'Other', loaderId }: Protocol.Network.RequestWillBeSentEvent): void {
    if (AWAITED.has(type) && loaderId) this.add(requestId, request.url);
  }

  add(id: string, url: string): void {
    this.#requests.set(id, { url, until: Number.POSITIVE_INFINITY });
    this.changes++;
  }

  advance(id: string, isOver: boolean): void {
    const request = this.#requests.get(id);
    if (!request) return;
    request.until = performance.now() + UNREAD_BODY_MS;
    if (isOver) this.#requests.delete(id);
    this.changes++;
  }

  /** Waits for none of the present requests any more. */
  clear(): void {
    this.#requests.clear();
  }
}
