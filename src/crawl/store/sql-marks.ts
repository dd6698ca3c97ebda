import { groupBySize, type SqlDriver } from './sql-driver.js';

/** Characters of keys that one generation of the cache holds, each key counted with its overhead. */
const GENERATION_SIZE = 4_000_000;
const ENTRY_OVERHEAD = 64;

const SELECT = `SELECT json_group_array((SELECT mark FROM crawl_marks WHERE crawl_marks.key = wanted.value))
  FROM json_each(?) AS wanted`;
const UPSERT = 'INSERT OR REPLACE INTO crawl_marks SELECT value ->> 0, value ->> 1 FROM json_each(?)';

/** The visited set in SQL. Most links of a page are a site's menus, so recent keys are answered from memory. */
export class SqlMarks {
  readonly #driver: SqlDriver;
  readonly #unwritten = new Map<string, number>();
  #young = new Map<string, number>();
  #old = new Map<string, number>();
  #youngSize = 0;
  /** Until the cache has dropped a key, a key that it lacks is not in the table either. */
  #cacheHoldsAll: boolean;

  constructor(driver: SqlDriver) {
    this.#driver = driver;
    this.#cacheHoldsAll = driver.query('SELECT 1 FROM crawl_marks LIMIT 1', []).length === 0;
  }

  get(keys: string[]): (number | undefined)[] {
    const trustsCache = this.#cacheHoldsAll && this.#old.size === 0;
    if (trustsCache) return keys.map((key) => this.#young.get(key));
    const marks = keys.map((key) => this.#cached(key));
    if (this.#cacheHoldsAll) return marks;
    const missing: number[] = [];
    for (let index = 0; index < keys.length; index++) if (marks[index] === undefined) missing.push(index);
    for (const group of groupBySize(missing, (index) => keys[index].length)) {
      const [[json]] = this.#driver.query(SELECT, [JSON.stringify(group.map((index) => keys[index]))]);
      const stored: (number | null)[] = JSON.parse(String(json));
      stored.forEach((mark, at) => {
        if (mark === null) return;
        marks[group[at]] = mark;
        this.#remember(keys[group[at]], mark);
      });
    }
    return marks;
  }

  set(key: string, mark: number): void {
    this.#unwritten.set(key, mark);
    this.#remember(key, mark);
  }

  flush(): void {
    for (const group of groupBySize(this.#unwritten, ([key]) => key.length)) {
      this.#driver.query(UPSERT, [JSON.stringify(group)]);
    }
    this.#unwritten.clear();
  }

  #cached(key: string): number | undefined {
    const young = this.#young.get(key);
    if (young !== undefined) return young;
    const old = this.#old.get(key);
    if (old !== undefined) this.#remember(key, old);
    return old;
  }

  #remember(key: string, mark: number): void {
    this.#young.set(key, mark);
    this.#youngSize += key.length + ENTRY_OVERHEAD;
    if (this.#youngSize < GENERATION_SIZE) return;
    this.flush();
    if (this.#old.size > 0) this.#cacheHoldsAll = false;
    this.#old = this.#young;
    this.#young = new Map();
    this.#youngSize = 0;
  }
}
