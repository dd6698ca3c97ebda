import { DownloadError, LimitError } from '../../errors.js';
import { sleep } from '../../http/abort.js';
import type { Client, Hop } from '../../http/client.js';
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
  /** The most requests in all. */
  requests?: number;
  /** Milliseconds between the starts of requests to one host, unless there is a `permission`. */
  delay?: number;
  /** Default: everything is allowed. `hop` is for the requests that finding out takes. */
  permission?(request: HttpRequest, hop: Hop): Promise<Permission>;
}

/** Wraps a wait that is for the sake of a host. */
type Holding = (wait: Promise<void>) => Promise<void>;

/** Lets requests go when their host's rules allow. */
export class Gate {
  requestsLeft = 0;
  readonly #client: Client;
  readonly #rules: TrafficRules;
  readonly #connections: Slots;
  readonly #hosts = new Map<string, Slots>();
  /** Until when a host that has asked for fewer requests gets none. */
  readonly #rests = new Map<string, number>();

  constructor(client: Client, rules: TrafficRules) {
    this.#client = client;
    this.#rules = rules;
    this.#connections = new Slots(rules.connections ?? Number.MAX_SAFE_INTEGER);
    this.renew();
  }

  /** Grants `requests` anew. */
  renew(): void {
    this.requestsLeft = this.#rules.requests ?? Number.POSITIVE_INFINITY;
  }

  /** Sends a request that needs no permission, in its turn. */
  readonly hop: Hop = (request, patience) => {
    const send = (): ReturnType<Hop> => this.#client.sendWithin(request, patience);
    return this.#inTurn(request.url, this.#rules.delay ?? 0, patience.limits.signal, send);
  };

  /** Runs `exchange` in the request's turn, if it is allowed. */
  async pass<T>(
    request: HttpRequest,
    signal: AbortSignal | undefined,
    exchange: () => Promise<T>,
    holding?: Holding,
  ): Promise<T> {
    const { url } = request;
    const { permission, delay = 0 } = this.#rules;
    const { isAllowed, gap } = (await permission?.(request, this.hop)) ?? { isAllowed: true, gap: delay };
    if (!isAllowed) throw new DownloadError('robots', `${url} is disallowed by robots.txt.`, { url });
    return this.#inTurn(url, gap, signal, exchange, holding);
  }

  /** Gives a URL's host no request for some milliseconds. */
  rest(url: string, milliseconds: number): void {
    const { host } = new URL(url);
    this.#rests.set(host, Math.max(this.#rests.get(host) ?? 0, Date.now() + milliseconds));
  }

  async #inTurn<T>(
    url: string,
    gap: number,
    signal: AbortSignal | undefined,
    exchange: () => Promise<T>,
    holding?: Holding,
  ): Promise<T> {
    if (url.startsWith('file:')) return exchange();
    const { host } = new URL(url);
    const slots = this.#hosts.get(host) ?? new Slots(this.#rules.concurrency ?? 6);
    this.#hosts.set(host, slots);
    const taken: Slots[] = [];
    const awaitTurn = async (): Promise<void> => {
      for (const wanted of [slots, this.#connections]) {
        await wanted.take(signal);
        taken.push(wanted);
      }
      while (this.#restOf(host) > 0) await sleep(this.#restOf(host), signal);
      await this.#client.awaitTurn(url, signal, gap);
    };
    try {
      await (holding && gap + this.#restOf(host) > 0 ? holding(awaitTurn()) : awaitTurn());
      if (this.requestsLeft-- > 0) return await exchange();
      throw new LimitError('requests', `The page makes more than the ${this.#rules.requests} requests allowed here.`);
    } finally {
      for (const held of taken) held.give();
      if (slots.isUnused) this.#hosts.delete(host);
    }
  }

  #restOf(host: string): number {
    const left = (this.#rests.get(host) ?? 0) - Date.now();
    if (left <= 0) this.#rests.delete(host);
    return Math.max(left, 0);
  }
}
