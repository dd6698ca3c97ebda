import { type Output, type OutputJob, type OutputRecord, rowNumbering, tableOf } from './output.js';

/** Keeps a job's tables in memory. */
export class MemoryOutput implements Output {
  /** Each table's records, by name. Opening the output starts them anew. */
  tables: Record<string, unknown[]> = Object.create(null);
  #job: OutputJob = { id: '' };
  readonly #numberings = new Map<string, (data: unknown) => number>();

  async open(job: OutputJob): Promise<void> {
    this.#job = job;
    this.#numberings.clear();
    this.tables = Object.create(null);
    for (const name of Object.keys(job.tables ?? {})) this.#addTable(name);
  }

  async write(records: readonly OutputRecord[]): Promise<void> {
    for (const { table, data } of records) {
      const rowOf = this.#numberings.get(table) ?? this.#addTable(table);
      this.tables[table][rowOf(data)] = data;
    }
  }

  async close(): Promise<void> {}

  async abort(): Promise<void> {}

  #addTable(name: string): (data: unknown) => number {
    const rowOf = rowNumbering(tableOf(this.#job, name).key);
    this.#numberings.set(name, rowOf);
    this.tables[name] = [];
    return rowOf;
  }
}
