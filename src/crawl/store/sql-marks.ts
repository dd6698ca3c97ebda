import { hashText } from '../digest.js';
import { BLOCK_SIZE, HashIndex } from './hash-index.js';
import { groupBySize, type SqlDriver } from './sql-driver.js';

type Row = [id: number, key: string, mark: number];

/** Characters of keys that one generation of the cache holds, each key counted with its overhead. */
const GENERATION_SIZE = 1_000_000;
const ENTRY_OVERHEAD = 64;

// The keys go in and only the matches come out, so that neither side can outgrow a Durable Object's 2 MB.
const SELECT = `SELECT json_group_array((SELECT mark FROM crawl_marks
  WHERE crawl_marks.id = wanted.value ->> 0 AND crawl_marks.key = wanted.value ->> 1)) FROM json_each(?) AS wanted`;
const UPSERT = 'INSERT OR REPLACE INTO crawl_marks SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)';

/**
 * The visited set in SQL. An index on URLs would have each commit rewrite pages all over the file, and so slow down as it
 * grows. Rows are appended instead, and found by a small index in memory. A new URL then costs no read at all, and a
 * site's menus are answered from a cache.
 */
export class SqlMarks {
  readonly #driver: SqlDriver;
  readonly #seed: number;
  readonly #index = new HashIndex();
  /** Each of these is in the cache too. */
  readonly #unwritten = new Set<Row>();
  #young = new Map<string, Row>();
  #old = new Map<string, Row>();
  #youngSize = 0;
  #savedBlocks = 0;

  constructor(driver: SqlDriver, seed: number) {
    this.#driver = driver;
    this.#seed = seed;
    for (;;) {
      const [row] = driver.query('SELECT hashes FROM crawl_hashes WHERE block = ?', [this.#savedBlocks]);
      if (!row) break;
      for (const hash of JSON.parse(String(row[0]))) this.#index.add(hash);
      this.#savedBlocks++;
    }
    const rest = driver.query('SELECT key FROM crawl_marks WHERE id > ? ORDER BY id', [this.#index.size]);
    for (const [key] of rest) this.#index.add(hashText(String(key), seed));
  }

  get(keys: string[]): (number | undefined)[] {
    return this.#find(keys).map((row) => row?.[2]);
  }

  set(key: string, mark: number): void {
    let [row] = this.#find([key]);
    if (!row) {
      row = [this.#index.add(hashText(key, this.#seed)), key, mark];
      this.#remember(row);
    }
    row[2] = mark;
    this.#unwritten.add(row);
  }

  flush(): void {
    for (const group of groupBySize(this.#unwritten, (row) => row[1].length)) {
      this.#driver.query(UPSERT, [JSON.stringify(group)]);
    }
    this.#unwritten.clear();
    for (; (this.#savedBlocks + 1) * BLOCK_SIZE <= this.#index.size; this.#savedBlocks++) {
      const hashes = `[${this.#index.block(this.#savedBlocks).join()}]`;
      this.#driver.query('INSERT INTO crawl_hashes VALUES (?, ?)', [this.#savedBlocks, hashes]);
    }
  }

  #find(keys: string[]): (Row | undefined)[] {
    if (this.#youngSize >= GENERATION_SIZE) this.#ageCache();
    const candidates: [id: number, key: string, place: number][] = [];
    const ids: number[] = [];
    const rows = keys.map((key, place) => {
      const row = this.#cached(key);
      if (row) return row;
      this.#index.collect(hashText(key, this.#seed), ids);
      for (let id = ids.pop(); id !== undefined; id = ids.pop()) candidates.push([id, key, place]);
      return undefined;
    });
    if (candidates.length === 0) return rows;
    for (const group of groupBySize(candidates, ([, key]) => key.length)) {
      const marks: (number | null)[] = JSON.parse(String(this.#driver.query(SELECT, [JSON.stringify(group)])[0][0]));
      group.forEach(([id, key, place], at) => {
        const mark = marks[at];
        if (mark !== null) rows[place] = this.#remember([id, key, mark]);
      });
    }
    return rows;
  }

  #cached(key: string): Row | undefined {
    const young = this.#young.get(key);
    if (young) return young;
    const old = this.#old.get(key);
    return old && this.#remember(old);
  }

  #remember(row: Row): Row {
    this.#young.set(row[1], row);
    this.#youngSize += row[1].length + ENTRY_OVERHEAD;
    return row;
  }

  #ageCache(): void {
    this.flush();
    this.#old = this.#young;
    this.#young = new Map();
    this.#youngSize = 0;
  }
}
