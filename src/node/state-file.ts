import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Database, Statement } from 'libsql';
import type { SqlDriver } from '../crawl/store/sql-driver.js';
import { holdsCrawl, SqlStore } from '../crawl/store/sql-store.js';
import { CrawlError, InvalidOption } from '../errors.js';

// A commit has to outlast a power cut, or an output could hold records that the state has forgotten.
const WRITER_SETUP = `
  PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
  PRAGMA cache_size = -8000; PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 67108864;`;

function failure(path: string, cause: unknown): CrawlError {
  if (cause instanceof CrawlError) return cause;
  const { message } = cause as Error;
  if (/not a database/.test(message)) return new InvalidOption(`${path} is not a state file.`, { cause });
  const remedy = 'What was committed is kept: mend the cause and resume.';
  return new CrawlError('state_failed', `Cannot use the state file ${path}: ${message}. ${remedy}`, { cause });
}

class FileDriver implements SqlDriver {
  readonly #path: string;
  readonly #database: Database;
  readonly #statements = new Map<string, Statement<unknown[]>>();

  constructor(path: string, database: Database) {
    this.#path = path;
    this.#database = database;
  }

  query(sql: string, params: (string | number)[]): unknown[][] {
    try {
      const statement = this.#statements.get(sql) ?? this.#prepare(sql);
      // The driver binds every number as a float, which an integer key would then be compared with.
      const values = params.map((value) => (typeof value === 'number' ? BigInt(value) : value));
      if (statement.reader) return statement.all(values) as unknown[][];
      statement.run(values);
      return [];
    } catch (cause) {
      throw failure(this.#path, cause);
    }
  }

  commit(): void {
    try {
      this.#database.exec('COMMIT; BEGIN');
    } catch (cause) {
      throw failure(this.#path, cause);
    }
  }

  #prepare(sql: string): Statement<unknown[]> {
    const statement = this.#database.prepare(sql);
    if (statement.reader) statement.raw();
    this.#statements.set(sql, statement);
    return statement;
  }
}

/** A crawl's store in a SQLite file. Close it when done: what has not been committed is then dropped. */
export class StateFile extends SqlStore {
  readonly close: () => void;

  constructor(driver: SqlDriver, close: () => void) {
    super(driver);
    this.close = close;
  }
}

function quietly(database: Database, sql: string): void {
  try {
    database.exec(sql);
  } catch {
    // Tidying up may fail on a full disk, or find no transaction. The file is sound either way.
  }
}

/**
 * The system drops SQLite's locks when a process dies, so none is ever stale. The lock is on a file of its own,
 * which leaves the state open to readers.
 */
function lock(connect: (path: string) => Database, path: string, realPath: string): () => void {
  const lockPath = `${realPath}-lock`;
  const holder = connect(lockPath);
  try {
    holder.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
  } catch (cause) {
    holder.close();
    if (!/locked|busy/i.test(String(cause))) throw cause;
    throw new CrawlError('state_locked', `${path} is in use by another crawl. Wait for that one, or stop it.`, {
      cause,
    });
  }
  return () => {
    quietly(holder, 'ROLLBACK');
    holder.close();
    rmSync(lockPath, { force: true });
  };
}

/** Opens a state file, or makes it. One process at a time can, but any number with `readOnly`, which sees its last commit. */
export async function openStateFile(path: string, { readOnly = false } = {}): Promise<StateFile> {
  const { default: Sqlite } = await import('libsql');
  const cleanUps: (() => void)[] = [];
  const close = (): void => {
    for (const cleanUp of cleanUps.splice(0).reverse()) cleanUp();
  };
  try {
    if (!existsSync(path)) {
      if (readOnly) throw new InvalidOption(`There is no state file at ${path}.`);
      mkdirSync(dirname(path), { recursive: true });
      // It will hold the cookies that sites set.
      writeFileSync(path, '', { flag: 'a', mode: 0o600 });
    }
    const realPath = realpathSync(path);
    if (!readOnly) cleanUps.push(lock((file) => new Sqlite(file), path, realPath));
    const database = new Sqlite(realPath, { timeout: 5000 });
    cleanUps.push(() => {
      quietly(database, 'ROLLBACK');
      if (!readOnly) quietly(database, 'PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
      database.close();
    });
    const driver = new FileDriver(path, database);
    const isBlank = driver.query('SELECT 1 FROM sqlite_master', []).length === 0;
    if (!holdsCrawl(driver) && (readOnly || !isBlank)) throw new InvalidOption(`${path} holds no crawl.`);
    database.exec(`${readOnly ? '' : WRITER_SETUP} BEGIN`);
    return new StateFile(driver, close);
  } catch (cause) {
    close();
    throw failure(path, cause);
  }
}
