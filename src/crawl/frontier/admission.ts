import type { SkipReason } from '../events.js';
import type { CrawlRequest, Lead, Task } from '../task.js';
import { isFileUrl } from '../url-parts.js';
import type { Context } from './context.js';
import * as marks from './marks.js';

const MAX_FORGETFUL_SKIPS = 50_000;

/** Decides what becomes of each URL that a crawl meets: reported once, queued once, or left out with a reason. */
export class Admission {
  readonly #context: Context;
  /** Stands in for the visited set where a row for each URL left out would cost too much. */
  readonly #recentSkips: Set<string> | undefined;

  constructor(context: Context, rememberSkips: boolean) {
    this.#context = context;
    this.#recentSkips = rememberSkips ? undefined : new Set();
  }

  markOf(key: string): number {
    return this.#context.store.getMarks([key])[0] ?? marks.UNSEEN;
  }

  /** Sets a flag on a key, and tells whether it is new. */
  flag(key: string, flag: number): boolean {
    const mark = this.markOf(key);
    if (!marks.hasFlag(mark, flag)) this.#context.store.setMark(key, marks.withFlag(mark, flag));
    return !marks.hasFlag(mark, flag);
  }

  start(request: CrawlRequest): void {
    const { store, progress, scheduler, plan, journal } = this.#context;
    const key = marks.keyOf(request);
    if (this.markOf(key) !== marks.UNSEEN) return;
    const task: Task = { ...request, role: 'page', depth: 0, from: null, order: progress.nextOrder++, start: true };
    store.setMark(key, marks.withPlace(marks.ANNOUNCED, task.order, 0));
    const reason = plan.filters.refusal(request.url);
    if (reason === null) {
      scheduler.add(task, false);
      return;
    }
    journal.skipTask(task, reason);
    progress.startProblem ??= `${request.url} is left out by the filters (${reason}).`;
  }

  links(urls: string[], depth: number, from: string): void {
    const known = this.#context.store.getMarks(urls);
    for (let index = 0; index < urls.length; index++) {
      const mark = known[index] ?? marks.UNSEEN;
      // Most links are ones that the crawl has dealt with already.
      if (marks.hasFlag(mark, marks.ANNOUNCED) && !this.isNearer(mark, depth)) continue;
      this.#admit({ url: urls[index] }, urls[index], mark, depth, from);
    }
  }

  lead(lead: Lead, depth: number, from: string): void {
    const key = marks.keyOf(lead);
    this.#admit(lead, key, this.markOf(key), depth, from);
  }

  /** Reports URLs that are not to be taken from here, unless the crawl has reached them another way. */
  passOver(urls: string[], reason: SkipReason, from: string): void {
    this.#context.store.getMarks(urls).forEach((mark, index) => {
      if (mark === undefined) this.#skip(urls[index], urls[index], marks.UNSEEN, reason, from);
    });
  }

  /** Why a URL that `from` names may not be fetched, or null. */
  refusal(url: string, from: string): SkipReason | null {
    const { scope, plan } = this.#context;
    if (!scope.allows(url) || (isFileUrl(url) && !isFileUrl(from))) return 'scope';
    return plan.filters.refusal(url);
  }

  /** Whether a request is due at `depth`: it has no task yet, or one that waits at a greater depth. */
  isNearer(mark: number, depth: number): boolean {
    const claimed = marks.depthOf(mark);
    if (claimed === marks.UNCLAIMED) return true;
    const { plan, progress } = this.#context;
    return depth < claimed && claimed > progress.deepest && plan.depth !== Number.POSITIVE_INFINITY;
  }

  /** Records that a request has a task at `depth`, and gives its order of discovery. */
  claim(key: string, mark: number, depth: number, order?: number): number {
    const isNew = marks.depthOf(mark) === marks.UNCLAIMED;
    const place = isNew ? (order ?? this.#context.progress.nextOrder++) : marks.orderOf(mark);
    this.#context.store.setMark(key, marks.withPlace(mark, place, depth));
    return place;
  }

  /** Lets a redirect's target be fetched again, when the task that had reached it starts over. */
  unclaimTarget(task: Task): void {
    if (task.role !== 'page' || !task.asked || task.duplicate) return;
    const key = marks.keyOf(task);
    if (key !== marks.keyOf(task.asked)) this.#context.store.setMark(key, marks.unclaimed(this.markOf(key)));
  }

  /** Whether a waiting task has been overtaken by one for the same request at a smaller depth. */
  isOvertaken(task: Task): boolean {
    if (this.#context.plan.depth === Number.POSITIVE_INFINITY || task.role !== 'page' || task.counted) return false;
    return marks.depthOf(this.markOf(marks.keyOf(task))) < task.depth;
  }

  #admit(lead: Lead, key: string, mark: number, depth: number, from: string): void {
    const { plan, journal, scheduler, store } = this.#context;
    const { url } = lead;
    const reason = this.refusal(url, from);
    if (reason === 'scope' && plan.options.external && !isFileUrl(url) && plan.filters.refusal(url) === null) {
      this.#probe(url, depth, from);
      return;
    }
    if (reason !== null) {
      this.#skip(url, key, mark, reason, from);
      return;
    }
    const isFetched = depth < plan.depth || depth === 0;
    const announced = marks.withFlag(mark, marks.ANNOUNCED);
    if (announced !== mark && lead.method === undefined) {
      const omission = plan.filters.omission(url);
      if (omission === null) journal.emit({ type: 'found', url, depth, from });
      else if (!isFetched) journal.emit({ type: 'skip', url, reason: omission, from });
    }
    if (this.isNearer(mark, depth)) {
      const order = this.claim(key, announced, depth);
      if (isFetched) scheduler.add({ ...lead, role: 'page', depth, from, order }, lead.turn !== undefined);
    } else if (announced !== mark) {
      store.setMark(key, announced);
    }
  }

  #probe(url: string, depth: number, from: string): void {
    const { scheduler, progress } = this.#context;
    if (!this.flag(`${url} probe`, marks.ANNOUNCED)) return;
    scheduler.add({ url, role: 'probe', depth, from, order: progress.nextOrder++ }, false);
  }

  #skip(url: string, key: string, mark: number, reason: SkipReason, from: string): void {
    const recent = this.#recentSkips;
    if (marks.hasFlag(mark, marks.SKIPPED) || recent?.has(key)) return;
    if (recent && recent.size >= MAX_FORGETFUL_SKIPS) recent.clear();
    if (recent) recent.add(key);
    else this.#context.store.setMark(key, marks.withFlag(mark, marks.SKIPPED));
    this.#context.journal.emit({ type: 'skip', url, reason, from });
  }
}
