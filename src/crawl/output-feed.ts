import { createOutput } from '#runtime/crawl-files';
import type { Output, OutputJob, OutputRecord, OutputTarget } from '../export/output.js';
import { type CrawlStore, readLog } from './store/store.js';

/** The records in a store's log after `after`, in batches. */
function* readRecords(store: CrawlStore, after: number, table: string | undefined): Generator<OutputRecord[]> {
  for (const events of readLog(store, after)) {
    const records = events.flatMap(({ seq, event }) =>
      event.type === 'record' && (table ?? event.table) === event.table
        ? { seq, table: event.table, data: event.data }
        : [],
    );
    if (records.length > 0) yield records;
  }
}

/**
 * Copies the log's records to the outputs. The log is the truth: each run offers it from the start, and an output knows
 * by `seq` what it has. As only committed records are offered, a `seq` never comes to mean another record.
 */
export class OutputFeed {
  readonly #store: CrawlStore;
  readonly #table: string | undefined;
  readonly #outputs: Output[] = [];
  #fed = 0;

  /** With `table`, only that table's records are copied. */
  constructor(store: CrawlStore, table?: string) {
    this.#store = store;
    this.#table = table;
  }

  get isEmpty(): boolean {
    return this.#outputs.length === 0;
  }

  async open(targets: (OutputTarget | Output)[], job: OutputJob): Promise<void> {
    for (const target of targets) {
      const output = typeof target === 'object' && 'write' in target ? target : await createOutput(target);
      this.#outputs.push(output);
      await output.open(job);
    }
  }

  /** Call it right after a commit, and add no event until it has resolved. */
  async feed(): Promise<void> {
    if (this.isEmpty) return;
    for (const records of readRecords(this.#store, this.#fed, this.#table)) {
      for (const output of this.#outputs) await output.write(records);
    }
    this.#fed = this.#store.lastSeq;
  }

  async close(): Promise<void> {
    while (this.#outputs.length > 0) {
      await this.#outputs[0].close();
      this.#outputs.shift();
    }
  }

  async abort(): Promise<void> {
    for (const output of this.#outputs.splice(0)) await output.abort();
  }
}
