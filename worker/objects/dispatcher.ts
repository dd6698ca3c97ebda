import { RpcTarget } from 'cloudflare:workers';
import type { Batch, Frontier, Grant, VisitResult } from 'trawlet';
import { MOST_FETCHERS } from '../limits.js';
import { Fleet, type Member } from './fleet.js';
import type { StoredFrontier } from './stored-frontier.js';

/** Leases are given this far ahead of their start, so that the time on the way does not disturb a host's delay. */
const HORIZON_MS = 250;
/** With nothing in flight, the next lease is certain. Giving it with the last result saves a commit for every page. */
const LONG_HORIZON_MS = 60_000;

/** While fetchers work, lost ones are looked for this often. Each time is a row written. */
const WATCH_MS = 60_000;

interface Listener {
  onChange(): void;
  /** A transaction has failed, and the dispatcher must be dropped. */
  onBroken(error: unknown): void;
  onFetcherFault(reason: string): void;
}

/** Hands a frontier's work to fetchers, and takes their results. */
export class Dispatcher {
  readonly stored: StoredFrontier;
  readonly fleet = new Fleet();
  /** When the frontier may next have a lease to give. */
  readyAt = 0;
  paused = false;
  readonly listener: Listener;
  readonly #mostFetchers: number;

  constructor(stored: StoredFrontier, mostFetchers: number, listener: Listener) {
    // A rendered crawl has one, so that it takes one browser and its pages' own requests keep each host's pace.
    this.#mostFetchers = stored.plan.render ? 1 : mostFetchers;
    this.stored = stored;
    this.listener = listener;
    // No connection outlives the object, so any leases in the store are from fetchers that are gone.
    stored.change((frontier) => {
      for (let number = 0; number < MOST_FETCHERS; number++) frontier.abandon(String(number));
    });
  }

  get isOpen(): boolean {
    return !this.paused && !this.stored.frontier.done;
  }

  /** When `recruit` should next be called. */
  get recruitAt(): number {
    const now = Date.now();
    const isShortHanded = this.fleet.vacancies(this.#mostFetchers).length > 0;
    const wakeAt = isShortHanded ? Math.max(now, this.readyAt) : Number.POSITIVE_INFINITY;
    return this.fleet.isEmpty && Number.isFinite(wakeAt) ? wakeAt : Math.min(wakeAt, now + WATCH_MS);
  }

  /** Gives up on the fetchers that have fallen silent, and names those to wake. */
  recruit(): number[] {
    for (const member of this.fleet.silent()) this.disconnect(member);
    if (!this.isOpen || this.readyAt > Date.now()) return [];
    const numbers = this.fleet.vacancies(this.#mostFetchers);
    for (const number of numbers) this.fleet.enter(number, false);
    return numbers;
  }

  #change<T>(work: (frontier: Frontier) => T): T {
    let result: T;
    try {
      result = this.stored.change(work);
    } catch (error) {
      this.listener.onBroken(error);
      throw error;
    }
    if (this.isOpen) this.fleet.offer(this.readyAt);
    this.listener.onChange();
    return result;
  }

  #takeBack(frontier: Frontier, number: number): void {
    const { inFlight } = frontier;
    frontier.abandon(String(number));
    if (frontier.inFlight < inFlight) this.readyAt = 0;
  }

  connect(number: number): CrawlSession {
    const member = this.fleet.enter(number, true);
    this.#change((frontier) => this.#takeBack(frontier, number));
    return new CrawlSession(this, member);
  }

  /** With `returning`, the fetcher has set its own alarm and keeps its place. */
  disconnect(member: Member, returning = false): void {
    if (!this.fleet.has(member)) return;
    this.fleet.remove(member);
    if (returning) this.fleet.enter(member.number, false);
    this.#change((frontier) => this.#takeBack(frontier, member.number));
    // An object with nothing to do is soon evicted.
    if (this.fleet.isEmpty) this.stored.rows.save();
  }

  exchange(member: Member, results: VisitResult[], wanted: number, cookieVersion: number): Grant | null {
    if (!this.fleet.has(member)) return null;
    member.heardAt = Date.now();
    const grant = this.#change((frontier) => {
      for (const result of results) {
        frontier.complete(result);
        member.starts.delete(result.leaseId);
      }
      if (!this.paused) return this.#lease(member, wanted, cookieVersion, results.length > 0);
      const startsLater = [...member.starts.values()].some((start) => start > Date.now());
      if (!startsLater) return this.#lease(member, 0, cookieVersion, false);
      for (const leaseId of member.starts.keys()) frontier.release(leaseId);
      return null;
    });
    return this.stored.frontier.done ? null : grant;
  }

  #lease(member: Member, count: number, cookieVersion: number, afterResults: boolean): Grant {
    const { frontier } = this.stored;
    const asker = { owner: String(member.number), cookieVersion };
    const wakeAtOf = ({ wakeAt }: Grant): number => wakeAt ?? Number.POSITIVE_INFINITY;
    let grant = frontier.lease(count, { ...asker, horizon: HORIZON_MS });
    member.hasRoom = grant.leases.length < count;
    const wait = wakeAtOf(grant) - Date.now();
    if (afterResults && member.hasRoom && frontier.inFlight === 0 && wait <= LONG_HORIZON_MS) {
      grant = frontier.lease(1, { ...asker, horizon: wait });
    }
    for (const { id, notBefore } of grant.leases) member.starts.set(id, notBefore);
    // A grant that is full says nothing of what is left, so there is taken to be more.
    if (member.hasRoom) this.readyAt = wakeAtOf(grant) - HORIZON_MS;
    else if (count > 0 || afterResults) this.readyAt = 0;
    return grant;
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.readyAt = 0;
    this.fleet.rouseAll();
  }

  append(member: Member, leaseId: number, batch: Batch): boolean {
    return this.fleet.has(member) && this.#change((frontier) => frontier.append(leaseId, batch));
  }
}

/** A fetcher's line to its crawl. All calls on it are one subrequest, so a page may send any number of batches. */
export class CrawlSession extends RpcTarget {
  readonly #dispatcher: Dispatcher;
  readonly #member: Member;

  constructor(dispatcher: Dispatcher, member: Member) {
    super();
    this.#dispatcher = dispatcher;
    this.#member = member;
  }

  /** Completes `results` and gives up to `wanted` leases, in one transaction. Null tells the fetcher to stop. */
  exchange(results: VisitResult[], wanted: number, cookieVersion: number): Grant | null {
    return this.#dispatcher.exchange(this.#member, results, wanted, cookieVersion);
  }

  append(leaseId: number, batch: Batch): boolean {
    return this.#dispatcher.append(this.#member, leaseId, batch);
  }

  waitForWork(): Promise<void> {
    const { fleet, isOpen, readyAt } = this.#dispatcher;
    const waiting = fleet.wait(this.#member);
    if (isOpen) fleet.offer(readyAt);
    return waiting;
  }

  leave(returning: boolean): void {
    this.#dispatcher.disconnect(this.#member, returning);
  }

  fail(reason: string): void {
    this.#dispatcher.listener.onFetcherFault(reason);
    this.leave(false);
  }

  /** The runtime calls this when the connection ends, also by a crash of the fetcher. */
  [Symbol.dispose](): void {
    this.#dispatcher.disconnect(this.#member);
  }
}
