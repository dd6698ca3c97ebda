import type { CrawlFailure, CrawlStats } from '../events.js';
import type { Batch, Grant, Lease, Outcome, VisitResult } from '../lease.js';
import type { CrawlPlan } from '../plan.js';
import { isAllowed } from '../robots.js';
import { type CrawlStore, readShelf, readValue } from '../store/store.js';
import type { Task } from '../task.js';
import { hostOf, isFileUrl } from '../url-parts.js';
import { Admission } from './admission.js';
import type { Context } from './context.js';
import { CookieBook } from './cookie-book.js';
import { Details } from './details.js';
import { type Held, Leases } from './leases.js';
import { NOTABLE_WAIT_MS } from './pace.js';
import { park, unpark } from './parking.js';
import { Journal, newProgress } from './progress.js';
import { Scheduler, type Verdict } from './scheduler.js';
import { SCOPE_SHELF, Settlement } from './settlement.js';
import { SiteRules } from './site-rules.js';
import { SNAPSHOT_SHELF, type Snapshot } from './snapshot.js';
import { failureOf } from './verdict.js';

/** How a frontier runs. None of it changes what a crawl finds. */
export interface FrontierSettings {
  now?: () => number;
  /** How long a fetcher may hold a lease without a word. Default: the crawl's `timeout` plus 30 seconds. */
  leaseMs?: number;
  /** Whether URLs that are left out enter the visited set. Without that they cost no row, but may be reported again. */
  rememberSkips?: boolean;
}

/** Who asks for leases, and how. */
export interface LeaseOptions {
  /** The fetcher's name. */
  owner?: string;
  /** Milliseconds by which a lease's start may lie ahead, so that a distant fetcher can keep to a delay. */
  horizon?: number;
  /** The fetcher's `cookieVersion`. Without it the grant holds no cookies. */
  cookieVersion?: number;
}

/** A page that takes its fetcher down this often is given up. Restarts hit innocent pages too, so `retries` is too few. */
const MAX_LOST_LEASES = 5;

/**
 * The state of a crawl: what is known, what waits and who is fetching what. It is synchronous and does no fetching.
 * A request may be made more than once, but its results are published exactly once.
 */
export class Frontier {
  readonly #context: Context;
  readonly #leases: Leases;
  readonly #cookies: CookieBook;
  readonly #admission: Admission;
  readonly #rules: SiteRules;
  readonly #settlement: Settlement;
  readonly #leaseMs: number;
  #saved = '';

  /** Goes on with the crawl in `store`, or starts one if it is empty. */
  constructor(plan: CrawlPlan, store: CrawlStore, settings: FrontierSettings = {}) {
    const saved = readValue<Snapshot>(store, SNAPSHOT_SHELF);
    const progress = saved ? structuredClone(saved.progress) : newProgress();
    this.#leases = new Leases(store, saved?.leases);
    const leased = [...this.#leases.held.values()].map(({ queued }) => queued);
    const pacing = { concurrency: plan.options.concurrency, staged: plan.depth !== Number.POSITIVE_INFINITY };
    const scheduler = new Scheduler(store, progress, pacing, saved?.scheduler, leased);
    const scope = plan.createScope();
    for (const { value } of readShelf<string>(store, SCOPE_SHELF)) scope.add(value);
    const journal = new Journal(store, progress);
    const context = { plan, store, progress, scheduler, scope, journal, now: settings.now ?? Date.now };
    this.#context = context;
    this.#cookies = new CookieBook(store, saved?.cookies);
    this.#admission = new Admission(context, settings.rememberSkips ?? true);
    this.#rules = new SiteRules(context, this.#admission);
    this.#settlement = new Settlement(context, this.#admission, this.#rules, new Details(context, this.#admission));
    this.#leaseMs = settings.leaseMs ?? plan.options.timeout + 30_000;
    if (!saved) for (const request of plan.starts) this.#admission.start(request);
  }

  get stats(): CrawlStats {
    const { progress, scheduler } = this.#context;
    return { ...progress.stats, queued: scheduler.size, tables: Object.fromEntries(progress.tables) };
  }

  /** Whether the `done` event is in the log. */
  get done(): boolean {
    return this.#context.progress.done;
  }

  get failure(): CrawlFailure | undefined {
    return this.done ? failureOf(this.#context.plan, this.#context.progress) : undefined;
  }

  get inFlight(): number {
    return this.#leases.held.size;
  }

  /** When time alone may bring more work, by a host's pause ending or a lease running out. Call `lease` first. */
  get wakeAt(): number | null {
    let wakeAt = this.#context.scheduler.wakeAt;
    for (const { expires } of this.#leases.held.values()) wakeAt = Math.min(wakeAt, expires ?? wakeAt);
    return this.done || wakeAt === Number.POSITIVE_INFINITY ? null : wakeAt;
  }

  /** Hands out up to `count` requests, each to be started at its `notBefore`. Each takes one of its host's slots. */
  lease(count: number, { owner = '', horizon = 0, cookieVersion }: LeaseOptions = {}): Grant {
    const { progress, scheduler } = this.#context;
    const now = this.#context.now();
    this.#expire(({ expires }) => expires !== null && expires <= now);
    const leases: Lease[] = [];
    while (leases.length < count && !progress.stopped) {
      const next = scheduler.next(now, now + horizon, this.#hasPagesLeft(), this.#judge);
      if (!next) break;
      const [queued, notBefore] = next;
      const task = this.#counted(queued.task);
      const id = ++progress.lastId;
      this.#leases.held.set(id, { queued: { ...queued, task }, owner, expires: this.#expiry(notBefore), staged: 0 });
      leases.push({ id, notBefore, task });
    }
    this.#finishIfOver();
    const cookies = cookieVersion === undefined ? [] : this.#cookies.since(cookieVersion, owner);
    return { leases, cookies, cookieVersion: this.#cookies.version, wakeAt: this.wakeAt };
  }

  /** Stages part of a large page until `complete`, and renews the lease. False means that the lease is stale. */
  append(leaseId: number, batch: Batch): boolean {
    const held = this.#leases.held.get(leaseId);
    if (held) this.#leases.stage(leaseId, held, batch);
    this.renew([leaseId]);
    return held !== undefined;
  }

  /** Publishes all that came of a lease. False means that the lease is stale, and nothing was taken. */
  complete({ leaseId, outcome, batch, cookies = [], bytes = 0, local }: VisitResult): boolean {
    const held = this.#leases.held.get(leaseId);
    if (!held) return false;
    const { scheduler, progress } = this.#context;
    const { task } = held.queued;
    for (const cookie of cookies) this.#cookies.add(cookie, held.owner);
    if (outcome.type !== 'released') progress.stats.requests++;
    progress.stats.bytes += bytes;
    this.#settlement.settle(task, outcome, this.#leases.batches(leaseId, held, batch));
    if (local) scheduler.waiveDelay(task.url);
    else this.#pace(task, outcome);
    this.#end(leaseId, held);
    this.#finishIfOver();
    return true;
  }

  /** Keeps leases from running out. */
  renew(leaseIds: number[]): void {
    for (const id of leaseIds) {
      const held = this.#leases.held.get(id);
      if (held?.expires) held.expires = Math.max(held.expires, this.#context.now() + this.#leaseMs);
    }
  }

  /** Takes a lease back at no cost to its page. */
  release(leaseId: number): void {
    this.complete({ leaseId, outcome: { type: 'released' } });
  }

  /** Ends the leases of a fetcher that is known to be gone, as if they had run out. */
  abandon(owner: string): void {
    this.#expire((held) => held.owner === owner);
  }

  /**
   * For the only fetcher, on starting again: takes back all leases, and queues the pages whose failure may have passed,
   * as after a lost login or a lost network.
   */
  restart({ keepCookies }: { keepCookies: boolean }): void {
    for (const id of [...this.#leases.held.keys()]) this.release(id);
    if (!keepCookies) this.#cookies.clear();
    this.#rules.forgetFailures();
    if (!this.#context.progress.stopped) unpark(this.#context, this.#admission);
  }

  /** Makes everything so far durable, in one transaction. It writes nothing if nothing has changed. */
  commit(): void {
    const { store, progress, scheduler, now } = this.#context;
    const snapshot: Snapshot = {
      progress,
      scheduler: scheduler.save(now()),
      leases: this.#leases.save(),
      cookies: this.#cookies.recent,
    };
    const json = JSON.stringify(snapshot);
    if (json !== this.#saved) store.put(SNAPSHOT_SHELF, 1, JSON.parse(json));
    this.#saved = json;
    store.commit();
  }

  readonly #judge = (task: Task): Verdict => {
    if (this.#admission.isOvertaken(task)) return 'drop';
    const isExempt = task.role === 'robots' || isFileUrl(task.url) || !this.#context.plan.options.robots;
    if (isExempt) return { gap: this.#rules.gapFor(task.url) };
    const rules = this.#rules.rulesFor(task);
    if (!rules) return 'wait';
    const { robots, error } = rules;
    if (robots && (task.role === 'sitemap' || isAllowed(robots, task.url)))
      return { gap: this.#rules.gapFor(task.url) };
    if (!error) this.#settlement.skip(task, 'robots', `robots.txt does not allow ${task.url}.`);
    // A host that cannot be reached is an error whichever request finds that out.
    else if (error.status === undefined) this.#settlement.fail(task, error);
    else this.#settlement.skip(task, 'robots', `${error.message} Until it can be read, nothing there may be fetched.`);
    if (error?.status !== undefined && task.role === 'page') park(this.#context, task, 'skipped');
    return 'drop';
  };

  #hasPagesLeft(): boolean {
    return this.#context.progress.counted < (this.#context.plan.options.maxPages ?? Number.POSITIVE_INFINITY);
  }

  /** Gives a page its share of `maxPages`, which then covers its retries and redirects. */
  #counted(task: Task): Task {
    const { progress } = this.#context;
    if (task.counted || task.role === 'robots' || task.role === 'sitemap') return task;
    progress.counted++;
    progress.deepest = Math.max(progress.deepest, task.depth);
    return { ...task, counted: true };
  }

  #expiry(start: number): number | null {
    return this.#leaseMs === Number.POSITIVE_INFINITY ? null : start + this.#leaseMs;
  }

  #pace(task: Task, outcome: Outcome): void {
    const { scheduler, journal, now } = this.#context;
    if (outcome.type === 'released') return;
    const pause = outcome.type === 'error' ? outcome.pause : undefined;
    scheduler.answered(task.url, pause === undefined ? undefined : now() + pause);
    if (pause === undefined || pause < NOTABLE_WAIT_MS) return;
    const message = `${hostOf(task.url)} asks for fewer requests, and gets none for ${Math.round(pause / 1000)} seconds.`;
    journal.emit({ type: 'warning', url: task.url, code: 'throttled', message });
  }

  #expire(isLost: (held: Held) => boolean): void {
    for (const [id, held] of this.#leases.held) {
      if (!isLost(held)) continue;
      const task = { ...held.queued.task, lost: (held.queued.task.lost ?? 0) + 1 };
      const message = `The fetcher of ${task.url} was lost ${task.lost} times.`;
      if (task.lost < MAX_LOST_LEASES) this.#context.scheduler.resume(task);
      else this.#settlement.fail(task, { type: 'error', code: 'lease_expired', message });
      this.#end(id, held);
    }
  }

  #end(leaseId: number, held: Held): void {
    this.#leases.end(leaseId, held);
    this.#context.scheduler.finish(held.queued);
  }

  #finishIfOver(): void {
    const { progress, scheduler, journal, plan } = this.#context;
    if (progress.done || this.inFlight > 0) return;
    if (scheduler.size > 0) {
      if (!progress.stopped && (this.#hasPagesLeft() || scheduler.underWay > 0)) return;
      const reason = progress.stopped ? 'stopped' : 'maxPages';
      progress.stopped = true;
      for (const task of scheduler.drain()) {
        const isReported = task.role !== 'robots' && !task.speculative && !this.#admission.isOvertaken(task);
        if (isReported) this.#settlement.skip(task, reason);
      }
    }
    progress.done = true;
    const failure = failureOf(plan, progress);
    // The other failures follow from events that are in the log already.
    if (failure?.code === 'too_few_records')
      journal.emit({ type: 'error', url: plan.starts[0].url, from: null, ...failure });
    journal.emit({ type: 'done', stats: this.stats, ...(failure && { failure }) });
  }
}
