import { type CrawlStore, readShelf } from '../store/store.js';
import type { Task } from '../task.js';
import { hostOf } from '../url-parts.js';
import { Lane, type Queued } from './lane.js';
import { type Pace, recover, slowDown } from './pace.js';
import type { Progress } from './progress.js';

interface Host {
  name: string;
  /** By rank: twice the stage, plus one unless the task is urgent. */
  lanes: Map<number, Lane>;
  /** Tasks under way: retries, redirects and robots.txt. Neither depth nor `maxPages` holds them back. */
  underWay: Queued[];
  inFlight: number;
  pace: Pace;
}

/** What the scheduler saves with each commit. */
export interface SchedulerState {
  stages: [stage: number, tasks: number][];
  paces: [host: string, pace: Pace][];
}

interface Settings {
  concurrency: number;
  /** With a depth limit, a stage must be finished before the next starts, or the depths found would depend on timing. */
  staged: boolean;
}

/** What to do with the task at the front of a host: start it and leave this gap after it, pass it over, or wait. */
export type Verdict = { gap: number } | 'drop' | 'wait';

const UNDER_WAY = 'under way';
const LANE = 'lane ';
const NO_STAGE = Number.MAX_SAFE_INTEGER;
/** Tasks read ahead over all hosts, so that many hosts do not add up to a queue in memory. */
const TOTAL_READ_AHEAD = 20_000;

/** Chooses the next task: the smallest unfinished depth, hosts in turn, each at its own pace. */
export class Scheduler {
  readonly #store: CrawlStore;
  readonly #progress: Progress;
  readonly #settings: Settings;
  readonly #hosts = new Map<string, Host>();
  /** Hosts worth a look. One that has nothing to start leaves, and whatever can change that brings it back. */
  readonly #ready = new Set<Host>();
  readonly #sleeping = new Map<Host, number>();
  /** Hosts whose pace is worth saving. */
  readonly #paced = new Set<Host>();
  readonly #stages: Map<number, number>;
  readonly #leasedBefore = new Set<number>();
  #stage = NO_STAGE;
  #wakeAt = Number.POSITIVE_INFINITY;
  /** Tasks waiting or in flight, and those of them that are waiting and under way. */
  size = 0;
  underWay = 0;

  /** `leased` holds the tasks that were in flight when `saved` was. */
  constructor(
    store: CrawlStore,
    progress: Progress,
    settings: Settings,
    saved?: SchedulerState,
    leased: Queued[] = [],
  ) {
    this.#store = store;
    this.#progress = progress;
    this.#settings = settings;
    this.#stages = new Map(saved?.stages);
    if (saved) this.#restore(saved, leased);
  }

  get wakeAt(): number {
    return this.#wakeAt;
  }

  save(now: number): SchedulerState {
    for (const host of this.#paced) {
      if (this.#isRested(host, now)) this.#paced.delete(host);
      this.#forgetIfIdle(host);
    }
    return { stages: [...this.#stages], paces: [...this.#paced].map((host) => [host.name, host.pace]) };
  }

  /** Queues a new task. An urgent one goes before the others of its stage. */
  add(task: Task, urgent: boolean): void {
    const host = this.#host(hostOf(task.url));
    const rank = this.#stageOf(task) * 2 + (urgent ? 0 : 1);
    let lane = host.lanes.get(rank);
    if (!lane) {
      lane = new Lane(this.#store, `${LANE}${rank} ${host.name}`, true);
      host.lanes.set(rank, lane);
    }
    lane.push(++this.#progress.lastId, task);
    this.#count(task, 1);
    this.#ready.add(host);
  }

  /** Queues a task that is under way. */
  resume(task: Task): void {
    const queued = { shelf: UNDER_WAY, id: ++this.#progress.lastId, task };
    this.#store.put(UNDER_WAY, queued.id, task);
    this.#count(task, 1);
    this.#hold(queued);
  }

  /** The next task that can start by `until`. Without `fresh`, only tasks under way are looked at. */
  next(now: number, until: number, fresh: boolean, judge: (task: Task) => Verdict): [Queued, number] | undefined {
    if (this.#wakeAt <= until) this.#wakeSleepers(until);
    for (const host of this.#ready) {
      this.#ready.delete(host);
      if (host.inFlight + 1 > host.pace.slots) continue;
      const queued = this.#front(host, until, fresh);
      const verdict = queued && host.pace.nextStart <= until ? judge(queued.task) : 'wait';
      if (!queued || verdict === 'wait') {
        this.#rest(host, until, queued !== undefined);
        continue;
      }
      this.#shift(host, queued);
      this.#ready.add(host);
      if (verdict === 'drop') this.#remove(queued);
      else return [queued, this.#start(host, Math.max(now, queued.task.notBefore ?? 0), verdict.gap)];
    }
    return undefined;
  }

  /** Removes a task that `next` gave. Whatever follows from it must be queued first, or its stage could end early. */
  finish(queued: Queued): void {
    const host = this.#host(hostOf(queued.task.url));
    host.inFlight--;
    this.#ready.add(host);
    this.#remove(queued);
  }

  /** Notes an answer from a host. `pauseUntil` is given when it said that it is overloaded. */
  answered(url: string, pauseUntil?: number): void {
    const host = this.#host(hostOf(url));
    if (pauseUntil === undefined) {
      recover(host.pace, this.#settings.concurrency);
      return;
    }
    slowDown(host.pace, pauseUntil);
    this.#paced.add(host);
  }

  /** Has a URL's host looked at again, from `notBefore` on. */
  wake(url: string, notBefore: number): void {
    const host = this.#host(hostOf(url));
    host.pace.nextStart = Math.max(host.pace.nextStart, notBefore);
    this.#paced.add(host);
    this.#ready.add(host);
  }

  /** Takes back the delay after a request that never reached the host. */
  waiveDelay(url: string): void {
    const host = this.#host(hostOf(url));
    if (host.inFlight === 1 && host.pace.penalty === 0) host.pace.nextStart = 0;
  }

  wakeAll(): void {
    for (const host of this.#hosts.values()) this.#ready.add(host);
  }

  /** Empties the queue of a crawl that ends early. The rows stay, as deleting them would only cost writes. */
  *drain(): Generator<Task> {
    for (const host of this.#hosts.values()) {
      for (const { task } of host.underWay) yield task;
      for (const lane of host.lanes.values()) {
        for (let queued = this.#peek(lane); queued; queued = this.#peek(lane)) {
          lane.shift();
          yield queued.task;
        }
      }
    }
    for (const collection of [this.#hosts, this.#ready, this.#sleeping, this.#stages]) collection.clear();
    this.size = this.underWay = 0;
  }

  #restore(saved: SchedulerState, leased: Queued[]): void {
    for (const { id, task } of leased) {
      this.#leasedBefore.add(id);
      this.#host(hostOf(task.url)).inFlight++;
    }
    for (const [name, pace] of saved.paces) {
      const host = this.#host(name);
      host.pace = { ...pace, slots: Math.min(pace.slots, this.#settings.concurrency) };
      this.#paced.add(host);
    }
    for (const tasks of this.#stages.values()) this.size += tasks;
    if (this.#progress.done) return;
    for (const shelf of this.#store.shelves(LANE)) {
      const [, rank, name] = shelf.split(' ');
      this.#host(name).lanes.set(Number(rank), new Lane(this.#store, shelf, false));
    }
    for (const { id, value } of readShelf<Task>(this.#store, UNDER_WAY)) {
      if (!this.#leasedBefore.has(id)) this.#hold({ shelf: UNDER_WAY, id, task: value });
    }
    this.#findStage();
  }

  #stageOf(task: Task): number {
    if (task.role === 'robots' && !task.speculative) return NO_STAGE;
    if (!this.#settings.staged || task.start) return 0;
    return task.role === 'sitemap' || task.role === 'robots' ? 1 : task.depth + 2;
  }

  #count(task: Task, change: number): void {
    const stage = this.#stageOf(task);
    const tasks = (this.#stages.get(stage) ?? 0) + change;
    this.size += change;
    if (tasks > 0) this.#stages.set(stage, tasks);
    else this.#stages.delete(stage);
    if (stage < this.#stage || (tasks === 0 && stage === this.#stage)) this.#findStage();
  }

  #findStage(): void {
    this.#stage = Math.min(NO_STAGE, ...this.#stages.keys());
    this.wakeAll();
  }

  #remove({ shelf, id, task }: Queued): void {
    this.#store.delete(shelf, id);
    this.#count(task, -1);
  }

  #hold(queued: Queued): void {
    const host = this.#host(hostOf(queued.task.url));
    // Everything else on the host may be waiting for its robots.txt.
    if (queued.task.role === 'robots') host.underWay.unshift(queued);
    else host.underWay.push(queued);
    this.underWay++;
    this.#ready.add(host);
  }

  #front(host: Host, until: number, fresh: boolean): Queued | undefined {
    const due = host.underWay.find(({ task }) => (task.notBefore ?? 0) <= until);
    if (due || !fresh) return due;
    return this.#frontOfLane(host, this.#stage * 2) ?? this.#frontOfLane(host, this.#stage * 2 + 1);
  }

  #frontOfLane(host: Host, rank: number): Queued | undefined {
    const lane = host.lanes.get(rank);
    const queued = lane && this.#peek(lane);
    if (!queued) host.lanes.delete(rank);
    return queued;
  }

  #peek(lane: Lane): Queued | undefined {
    return lane.peek(this.#leasedBefore, Math.ceil(TOTAL_READ_AHEAD / this.#hosts.size));
  }

  #shift(host: Host, queued: Queued): void {
    if (queued.shelf === UNDER_WAY) {
      host.underWay.splice(host.underWay.indexOf(queued), 1);
      this.underWay--;
    } else {
      for (const lane of host.lanes.values()) if (lane.shelf === queued.shelf) lane.shift();
    }
  }

  #start(host: Host, earliest: number, gap: number): number {
    const start = Math.max(earliest, host.pace.nextStart);
    const wait = Math.max(gap, host.pace.penalty);
    host.inFlight++;
    if (wait > 0) {
      host.pace.nextStart = start + wait;
      this.#paced.add(host);
    }
    return start;
  }

  /** Puts a host that cannot start anything to sleep until time alone could change that. */
  #rest(host: Host, until: number, hasTask: boolean): void {
    let wakeAt = hasTask && host.pace.nextStart > until ? host.pace.nextStart : Number.POSITIVE_INFINITY;
    for (const { task } of host.underWay) {
      if (task.notBefore !== undefined && task.notBefore > until) wakeAt = Math.min(wakeAt, task.notBefore);
    }
    if (wakeAt === Number.POSITIVE_INFINITY) {
      this.#forgetIfIdle(host);
      return;
    }
    this.#sleeping.set(host, wakeAt);
    this.#wakeAt = Math.min(this.#wakeAt, wakeAt);
  }

  #wakeSleepers(until: number): void {
    this.#wakeAt = Number.POSITIVE_INFINITY;
    for (const [host, wakeAt] of this.#sleeping) {
      if (wakeAt > until) this.#wakeAt = Math.min(this.#wakeAt, wakeAt);
      else if (this.#sleeping.delete(host)) this.#ready.add(host);
    }
  }

  #isRested({ pace, lanes, underWay, inFlight }: Host, now: number): boolean {
    const hasWork = lanes.size + underWay.length + inFlight > 0;
    return pace.nextStart <= now && (!hasWork || (pace.penalty === 0 && pace.slots >= this.#settings.concurrency));
  }

  #forgetIfIdle(host: Host): void {
    if (host.lanes.size + host.underWay.length + host.inFlight > 0 || this.#paced.has(host)) return;
    this.#hosts.delete(host.name);
    this.#ready.delete(host);
    this.#sleeping.delete(host);
  }

  #host(name: string): Host {
    let host = this.#hosts.get(name);
    if (!host) {
      const pace = { nextStart: 0, slots: this.#settings.concurrency, penalty: 0 };
      host = { name, lanes: new Map(), underWay: [], inFlight: 0, pace };
      this.#hosts.set(name, host);
    }
    return host;
  }
}
