import { completeFollow, type ExtractedRecord, failFollow } from '../../extract/schema/index.js';
import type { RecordEvent } from '../events.js';
import { decode, encode } from '../store/codec.js';
import { readShelf } from '../store/store.js';
import { type DraftRecord, firstRequestOf, type Task } from '../task.js';
import type { Admission } from './admission.js';
import type { Context } from './context.js';
import { ANNOUNCED, DETAIL, hasFlag, withFlag } from './marks.js';

/** What a detail page gave, or why it gave nothing. */
type Answer = { detail: ExtractedRecord } | { problem: string };

/** An answer, kept for other records that follow the same URL with the same field. */
type Memo = Answer & { table: string; field: string };

interface Waiting {
  record: DraftRecord;
  depth: number;
}

const WAITING = 'waiting ';

/** Takes records through their detail pages, one after another. A page that many records name is fetched once. */
export class Details {
  readonly #context: Context;
  readonly #admission: Admission;

  constructor(context: Context, admission: Admission) {
    this.#context = context;
    this.#admission = admission;
  }

  /** Publishes a record, or sends it to wait for its next detail page. `from` is the page that named that one. */
  add(record: DraftRecord, depth: number, from: string): void {
    while (record.follows.length > 0) {
      const answer = this.#answerOrQueue(record, depth, from);
      if (!answer) return;
      apply(record, answer);
    }
    const { table, url, fetchedAt, data, issues } = record;
    const event: RecordEvent = { type: 'record', table, url, fetchedAt, data };
    if (issues.length > 0) event.issues = issues;
    this.#context.journal.emit(event);
  }

  /** Takes the answer to a `detail` task, for its own record and those that wait for the same page. */
  settle(task: Task, answer: Answer): void {
    const { store, progress } = this.#context;
    if (!task.record) return;
    const record = copy(task.record);
    const { url } = firstRequestOf(task);
    const memo: Memo = { ...answer, table: record.table, field: record.follows[0].field };
    store.put(`memo ${url}`, ++progress.lastId, memo);
    apply(record, answer);
    this.add(record, task.depth, task.url);
    if (!hasFlag(this.#admission.markOf(`${url} awaited`), DETAIL)) return;
    for (const { id, value } of readShelf<Waiting>(store, WAITING + url)) {
      store.delete(WAITING + url, id);
      this.add(copy(value.record), value.depth, value.record.url);
    }
  }

  #answerOrQueue(record: DraftRecord, depth: number, from: string): Answer | undefined {
    const { store, progress, scheduler, plan, journal } = this.#context;
    const [follow] = record.follows;
    const url = plan.cleanUrl(follow.url, from);
    if (url === null) return { problem: 'It is not an http or https URL.' };
    const reason = this.#admission.refusal(url, from);
    if (reason === 'scope' || reason === 'exclude') return { problem: `It is left out by "${reason}".` };
    const mark = this.#admission.markOf(url);
    if (hasFlag(mark, DETAIL)) {
      const memos = [...readShelf<Memo>(store, `memo ${url}`)].map(({ value }) => value);
      const memo = memos.find(({ table, field }) => table === record.table && field === follow.field);
      if (memo) return memo;
      if (memos.length === 0) return this.#wait(url, { record, depth });
    }
    if (progress.stopped) return { problem: 'The crawl ended first.' };
    if (!hasFlag(mark, ANNOUNCED) && plan.filters.omission(url) === null) {
      journal.emit({ type: 'found', url, depth, from });
    }
    store.setMark(url, withFlag(withFlag(mark, DETAIL), ANNOUNCED));
    scheduler.add({ url, role: 'detail', depth, from, order: progress.nextOrder++, record }, true);
    return undefined;
  }

  #wait(url: string, waiting: Waiting): undefined {
    this.#admission.flag(`${url} awaited`, DETAIL);
    this.#context.store.put(WAITING + url, ++this.#context.progress.lastId, waiting);
  }
}

/** Values in a store must not change, and no two records may share a part. */
function copy<T>(value: T): T {
  return decode(encode(value));
}

function apply(record: DraftRecord, answer: Answer): void {
  if ('detail' in answer) completeFollow(record, record.follows[0], copy(answer.detail));
  else failFollow(record, record.follows[0], answer.problem);
}
