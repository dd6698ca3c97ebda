import type { OutputJob } from '../export/output.js';
import { watchSignal } from '../http/abort.js';
import type { ProxyStats } from '../http/index.js';
import type { CrawlStats, LoggedEvent } from './events.js';
import { DEFAULT_CONNECTIONS, Fetcher, type FetcherParts, type FetcherSettings } from './fetcher.js';
import { Frontier } from './frontier/frontier.js';
import { HandlerGate } from './handler-gate.js';
import { listOf } from './options/types.js';
import { OutputFeed } from './output-feed.js';
import type { CrawlPlan } from './plan.js';
import { claimJob } from './saved-job.js';
import { MemoryStore } from './store/memory-store.js';
import { type CrawlStore, readLog, readValue } from './store/store.js';
import type { HandlerState } from './visit/handler.js';

const DEFAULT_CHECKPOINT = 500;
/** However slow a crawl is, a crash costs it no more than this. */
const MAX_UNCOMMITTED_MS = 500;
const RUN_SHELF = 'run';

/** What a local run keeps beside the frontier. */
interface SavedRun {
  delivered: number;
  state: HandlerState;
}

/** Runs a crawl in this process: one frontier, one fetcher, and the outputs. */
export class Engine {
  /** The `seq` of the last event that the consumer has taken. It sets this. A resumed crawl goes on from there. */
  delivered: number;
  readonly #plan: CrawlPlan;
  readonly #store: CrawlStore;
  readonly #job: OutputJob;
  readonly #frontier: Frontier;
  readonly #fetcher: Fetcher;
  readonly #gate: HandlerGate;
  readonly #outputs: OutputFeed;
  readonly #isDurable: boolean;
  /** `delivered` at the last commit. The consumer may still hold later events in a buffer when the process dies. */
  #surelyDelivered: number;
  #uncommitted = 0;
  #commitBy: number | null = null;

  constructor(plan: CrawlPlan, store: CrawlStore, parts: FetcherParts) {
    const { job, freshCookies } = claimJob(plan, store);
    const { delivered, state } = readValue<SavedRun>(store, RUN_SHELF) ?? { delivered: 0, state: {} };
    this.#plan = plan;
    this.#store = store;
    this.#job = job;
    this.#gate = new HandlerGate(state);
    this.#outputs = new OutputFeed(store);
    this.#isDurable = (plan.options.state ?? plan.options.store) !== undefined;
    this.delivered = this.#surelyDelivered = delivered;
    this.#frontier = new Frontier(plan, store, { leaseMs: Number.POSITIVE_INFINITY });
    this.#frontier.restart({ keepCookies: !freshCookies });
    const settings: FetcherSettings = {
      connections: Math.max(plan.options.concurrency, DEFAULT_CONNECTIONS),
      append: (leaseId, batch) => this.#frontier.append(leaseId, batch),
      enterHandler: (leaseId) => this.#gate.enter(leaseId),
    };
    this.#fetcher = new Fetcher(plan, settings, parts);
  }

  get stats(): CrawlStats {
    return this.#frontier.stats;
  }

  get lastSeq(): number {
    return this.#store.lastSeq;
  }

  get proxyStats(): ProxyStats[] {
    return this.#fetcher.client.proxyStats();
  }

  /** Gives the crawl's events in batches. `onStart` is called once everything is open. */
  async *run(onStart: (engine: Engine) => void): AsyncGenerator<LoggedEvent[]> {
    const { signal } = this.#plan.options;
    const unwatch = signal && watchSignal(signal, () => this.#fetcher.abort());
    let hasFailed = false;
    try {
      await this.#outputs.open(listOf(this.#plan.options.output), this.#job);
      await this.#checkpoint();
      onStart(this);
      yield* this.#events();
    } catch (error) {
      hasFailed = true;
      throw error;
    } finally {
      unwatch?.();
      this.#fetcher.abort();
      // After a failure the frontier may be ahead of its store in part, so the last commit is what counts.
      await (hasFailed ? Promise.resolve() : this.#finish()).finally(() => this.#release());
    }
    if (!this.#frontier.done) signal?.throwIfAborted();
  }

  async *#events(): AsyncGenerator<LoggedEvent[]> {
    const { signal, checkpoint = DEFAULT_CHECKPOINT } = this.#plan.options;
    const [frontier, fetcher, store] = [this.#frontier, this.#fetcher, this.#store];
    // A crawl that had ended says so again.
    if (frontier.done) this.delivered = Math.min(this.delivered, store.lastSeq - 1);
    fetcher.start(frontier.lease(0, { cookieVersion: -1 }));
    while (!signal?.aborted) {
      this.#completeResults();
      const grant = frontier.lease(fetcher.capacity);
      fetcher.start(grant);
      // Whoever sees `done` can rely on the outputs.
      const isDone = frontier.done;
      if (isDone) await this.#finish();
      // Nothing is leased while the consumer is busy here, which is how a slow one slows the crawl.
      for (const events of readLog(store, this.delivered)) yield events;
      if (isDone) return;
      if (this.#uncommitted >= checkpoint || (this.#commitBy ?? Number.POSITIVE_INFINITY) <= Date.now()) {
        await this.#checkpoint();
        continue;
      }
      if (this.#outputs.isEmpty) this.#discardEvents();
      const times = [grant.wakeAt, this.#commitBy].filter((time) => time !== null);
      if (!signal?.aborted) await fetcher.settled(times.length > 0 ? Math.min(...times) : null);
    }
  }

  #completeResults(): void {
    for (const result of this.#fetcher.collect()) {
      this.#frontier.complete(result);
      this.#gate.leave(result.leaseId);
      this.#uncommitted++;
      this.#commitBy ??= Date.now() + MAX_UNCOMMITTED_MS;
    }
  }

  async #checkpoint(): Promise<void> {
    if (this.#isDurable) {
      this.#gate.shut();
      while (!this.#gate.isClear) await this.#awaitResults();
      this.#store.put(RUN_SHELF, 1, {
        delivered: this.#surelyDelivered,
        state: this.#gate.savedState(),
      } satisfies SavedRun);
    }
    this.#frontier.commit();
    this.#gate.open();
    this.#surelyDelivered = this.delivered;
    this.#uncommitted = 0;
    this.#commitBy = null;
    await this.#outputs.feed();
    this.#discardEvents();
  }

  /** Takes in what is in flight, commits, and publishes the outputs. It can be called again. */
  async #finish(): Promise<void> {
    while (!this.#fetcher.idle) await this.#awaitResults();
    this.#surelyDelivered = this.delivered;
    await this.#checkpoint();
    // A run that has failed without a record must not replace the files of one that worked.
    const isWorthless = this.stats.records === 0 && (!this.#frontier.done || this.#frontier.failure);
    await (isWorthless ? this.#outputs.abort() : this.#outputs.close());
  }

  async #release(): Promise<void> {
    await this.#fetcher.close();
    await this.#outputs.abort();
  }

  async #awaitResults(): Promise<void> {
    await this.#fetcher.settled();
    this.#completeResults();
  }

  #discardEvents(): void {
    const store = this.#store;
    if (!this.#isDurable && store instanceof MemoryStore && this.delivered === store.lastSeq) store.discardEvents();
  }
}
