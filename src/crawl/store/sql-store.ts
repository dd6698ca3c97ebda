import { CrawlError } from '../../errors.js';
import type { CrawlEvent, LoggedEvent } from '../events.js';
import type { SqlDriver } from './sql-driver.js';
import { SqlLog } from './sql-log.js';
import { SqlMarks } from './sql-marks.js';
import { SqlShelves } from './sql-shelves.js';
import type { CrawlStore, Entry } from './store.js';

/** Rises with every change to the tables, or to the values that the frontier keeps in them. */
const FORMAT_VERSION = 1;

// No table has a second index, as a Durable Object bills each index entry as a row.
const TABLES = [
  'CREATE TABLE crawl_format (version INTEGER NOT NULL, seed INTEGER NOT NULL)',
  'CREATE TABLE crawl_marks (id INTEGER PRIMARY KEY, key TEXT NOT NULL, mark INTEGER NOT NULL)',
  'CREATE TABLE crawl_hashes (block INTEGER PRIMARY KEY, hashes TEXT NOT NULL)',
  `CREATE TABLE crawl_shelves (shelf TEXT, id INTEGER, part INTEGER, parts INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (shelf, id, part)) WITHOUT ROWID`,
  'CREATE TABLE crawl_events (id INTEGER PRIMARY KEY, text TEXT NOT NULL)',
  `INSERT INTO crawl_format VALUES (${FORMAT_VERSION}, random() >> 33)`,
];

/** Whether a database has the tables of a crawl. */
export function holdsCrawl(driver: SqlDriver): boolean {
  return driver.query("SELECT 1 FROM sqlite_master WHERE name = 'crawl_format'", []).length > 0;
}

function checkVersion(driver: SqlDriver): void {
  const [[version]] = driver.query('SELECT version FROM crawl_format', []);
  if (version === FORMAT_VERSION) return;
  throw new CrawlError(
    'state_version',
    `The saved crawl has format ${version}, and this Trawlet reads format ${FORMAT_VERSION}. Use the version that wrote it.`,
  );
}

/** Keeps a crawl in SQLite, with about 12 bytes of memory for each URL. Writes are gathered and sent in bulk. */
export class SqlStore implements CrawlStore {
  readonly #driver: SqlDriver;
  readonly #marks: SqlMarks;
  readonly #shelves: SqlShelves;
  readonly #log: SqlLog;

  /** Makes the tables, whose names start with `crawl_`, unless they are there. */
  constructor(driver: SqlDriver) {
    if (holdsCrawl(driver)) checkVersion(driver);
    else for (const statement of TABLES) driver.query(statement, []);
    this.#driver = driver;
    this.#marks = new SqlMarks(driver, Number(driver.query('SELECT seed FROM crawl_format', [])[0][0]));
    this.#shelves = new SqlShelves(driver);
    this.#log = new SqlLog(driver);
  }

  getMarks(keys: string[]): (number | undefined)[] {
    return this.#marks.get(keys);
  }

  setMark(key: string, mark: number): void {
    this.#marks.set(key, mark);
  }

  put(shelf: string, id: number, value: unknown): void {
    this.#shelves.put(shelf, id, value);
  }

  delete(shelf: string, id: number): void {
    this.#shelves.delete(shelf, id);
  }

  read<T>(shelf: string, after: number, limit: number): Entry<T>[] {
    return this.#shelves.read(shelf, after, limit);
  }

  shelves(prefix: string): string[] {
    return this.#shelves.names(prefix);
  }

  get lastSeq(): number {
    return this.#log.lastSeq;
  }

  appendEvent(event: CrawlEvent): void {
    this.#log.append(event);
  }

  readEvents(after: number, limit: number): LoggedEvent[] {
    return this.#log.read(after, limit);
  }

  commit(): void {
    this.#marks.flush();
    this.#shelves.flush();
    this.#log.flush();
    this.#driver.commit();
  }
}
