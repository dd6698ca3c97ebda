import { type CrawlPlan, Frontier, SqlStore } from 'trawlet';

const ROWS_KEY = 'rowsWritten';
/** Saving the count is a write too, so a crash may lose this much of it. */
const ROWS_BETWEEN_SAVES = 200;

/** Counts the rows written to an object's storage, which are most of what a crawl costs. */
export class RowMeter {
  readonly #kv: SyncKvStorage;
  #saved: number;
  total: number;

  constructor(kv: SyncKvStorage) {
    this.#kv = kv;
    this.#saved = kv.get<number>(ROWS_KEY) ?? 0;
    this.total = this.#saved;
  }

  save(): void {
    this.#saved = ++this.total;
    this.#kv.put(ROWS_KEY, this.total);
  }

  saveIfDue(): void {
    if (this.total - this.#saved >= ROWS_BETWEEN_SAVES) this.save();
  }
}

/** The library's frontier and SQL store, on a Durable Object's SQLite. */
export class StoredFrontier {
  readonly plan: CrawlPlan;
  readonly store: SqlStore;
  readonly frontier: Frontier;
  readonly rows: RowMeter;
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage, plan: CrawlPlan, rows: RowMeter) {
    this.plan = plan;
    this.#storage = storage;
    this.rows = rows;
    const query = (sql: string, parameters: unknown[]): unknown[][] => {
      const cursor = storage.sql.exec(sql, ...parameters);
      const found = [...cursor.raw()];
      rows.total += cursor.rowsWritten;
      return found;
    };
    [this.store, this.frontier] = storage.transactionSync(() => {
      const store = new SqlStore({ query, commit() {} });
      // A lease lasts as long as the connection of its fetcher, so it needs no time limit.
      const frontier = new Frontier(plan, store, { rememberSkips: false, leaseMs: Number.POSITIVE_INFINITY });
      frontier.commit();
      return [store, frontier] as const;
    });
  }

  /** Runs `work` and commits, all or nothing. After a throw, this object is out of step with the storage. */
  change<T>(work: (frontier: Frontier) => T): T {
    return this.#storage.transactionSync(() => {
      const result = work(this.frontier);
      this.frontier.commit();
      this.rows.saveIfDue();
      return result;
    });
  }
}
