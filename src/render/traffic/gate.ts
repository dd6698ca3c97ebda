import { DownloadError, LimitError } from '../../errors.js';
import type { Client } from '../../http/client.js';
import type { HttpRequest } from '../../http/options.js';
import { Slots } from '../slots.js';

/** What a site asks of those who fetch a URL. */
export interface Permission {
  isAllowed: boolean;
  /** Milliseconds between the starts of requests to its host. */
  gap: number;
}

/** The limits on the requests of rendered pages, documents and all that they load alike. */
export interface TrafficRules {
  /** Requests in flight per host. Default: 6, as in browsers. */
  concurrency?: number;
  /** Requests in flight over all hosts. */
  connections?: number;
  /** The most requests that the client may make in all. */
  requests?: number;
  /** Milliseconds between the starts of requests to one host, unless there is a `permission`. */
  delay?: number;
  /** Default: everything is allowed. */
  permission?(request: HttpRequest, signal: AbortSignal | undefined): Promise<Permission>;
}

/** Lets requests go when their host's rules allow. */
export class Gate {
  readonly #client: Client;
  readonly #rules: TrafficRules;
  readonly #connections: Slots;
  readonly #hosts = new Map<string, Slots>();
  /** Counts requests as they are let through, which is before the client does. */
  #passed = 0;

  constructor(client: Client, rules: TrafficRules) {
    this.#client = client;
    this.#rules = rules;
    this.#connections = new Slots(rules.connections ?? Number.MAX_SAFE_INTEGER);
  }

  /** Runs `exchange` in the request's turn. `holding` wraps a wait that is for the sake of a host's delay. */
  async pass<T>(
    request: HttpRequest,
    signal: AbortSignal | undefined,
    exchange: () => Promise<T>,
    holding: (wait: Promise<void>) => Promise<void> = (wait) => wait,
  ): Promise<T> {
    const { url } = request;
    if (url.startsWith('file:')) return exchange();
    const { isAllowed, gap } = (await this.#rules.permission?.(request, signal)) ?? {
      isAllowed: true,
      gap: this.#rules.delay ?? 0,
    };
    if (!isAllowed) throw new DownloadError('robots', `${url} is disallowed by robots.txt.`, { url });
    const { host } = new URL(url);
    const slots = this.#hosts.get(host) ?? new Slots(this.#rules.concurrency ?? 6);
    this.#hosts.set(host, slots);
    const taken: Slots[] = [];
    const awaitTurn = async (): Promise<void> => {
      for (const wanted of [slots, this.#connections]) {
        await wanted.take(signal);
        taken.push(wanted);
      }
      await this.#client.awaitTurn(url, signal, gap);
    };
    try {
      await (gap > 0 ? holding(awaitTurn()) : awaitTurn());
      return await this.#withinBudget(exchange);
    } finally {
      for (const held of taken) held.give();
      if (slots.isUnused) this.#hosts.delete(host);
    }
  }

  async #withinBudget<T>(exchange: () => Promise<T>): Promise<T> {
    const { requests = Number.POSITIVE_INFINITY } = this.#rules;
    this.#passed = Math.max(this.#passed, this.#client.requestCount);
    if (this.#passed++ >= requests) throw new LimitError('requests', `The page makes over ${requests} requests.`);
    return exchange();
  }
}
