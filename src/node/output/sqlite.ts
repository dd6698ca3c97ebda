import { mkdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Database } from 'libsql';
import { ExportError } from '../../errors.js';
import {
  groupByTable,
  keyFields,
  type Output,
  type OutputJob,
  type OutputRecord,
  tableOf,
} from '../../export/output.js';
import { ignoringCase, UniqueNames } from '../../unique-names.js';
import { writing } from '../writing.js';
import { SqliteTable, sqlName } from './sqlite-table.js';

const FORMAT_VERSION = 1;

// With a write-ahead log, someone who reads the tables does not block the job.
const SETUP = `
  PRAGMA busy_timeout = 10000;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  CREATE TABLE IF NOT EXISTS _trawlet_tables (name TEXT PRIMARY KEY, table_name TEXT, version INTEGER);
  CREATE TABLE IF NOT EXISTS _trawlet_columns (
    table_name TEXT, column_name TEXT, field TEXT, PRIMARY KEY (table_name, column_name));
  CREATE TABLE IF NOT EXISTS _trawlet_progress (table_name TEXT, job TEXT, seq INTEGER, PRIMARY KEY (table_name, job));`;

interface OpenTable {
  name: string;
  rows: SqliteTable;
  lastSeq: number;
}

/** A table per name. A batch commits together with its last `seq`, by which a replayed record is known. */
export class SqliteOutput implements Output {
  readonly #path: string;
  readonly #tables = new Map<string, OpenTable>();
  #connection: Database | undefined;
  #job: OutputJob = { id: '' };

  constructor(path: string) {
    this.#path = path;
  }

  open(job: OutputJob): Promise<void> {
    this.#job = job;
    return writing(this.#path, async () => {
      const { default: Sqlite } = await import('libsql');
      await mkdir(dirname(this.#path), { recursive: true });
      // The driver takes a path that looks like a URL for a server.
      this.#connection = new Sqlite(resolve(this.#path));
      this.#connection.exec(SETUP);
      if (this.#column('SELECT 1 FROM _trawlet_tables WHERE version <> ?', FORMAT_VERSION).length > 0) {
        throw new ExportError(`${this.#path} was written by another version of Trawlet. Use a new file.`);
      }
    });
  }

  write(records: readonly OutputRecord[]): Promise<void> {
    return writing(this.#path, () => {
      const database = this.#database;
      database.exec('BEGIN IMMEDIATE');
      try {
        for (const [table, group] of groupByTable(records))
          this.#add(this.#tables.get(table) ?? this.#openTable(table), group);
        database.exec('COMMIT');
      } catch (error) {
        this.#tables.clear();
        // SQLite has already rolled back after some errors, a full disk among them.
        if (database.inTransaction) database.exec('ROLLBACK');
        throw error;
      }
    });
  }

  async close(): Promise<void> {
    try {
      // The driver keeps the file open until its statements are collected, so the log is folded in here.
      await writing(this.#path, () => this.#connection?.exec('PRAGMA wal_checkpoint(TRUNCATE)'));
    } finally {
      await this.abort();
    }
  }

  async abort(): Promise<void> {
    this.#tables.clear();
    this.#connection?.close();
    this.#connection = undefined;
  }

  get #database(): Database {
    if (!this.#connection) throw new ExportError(`The output ${this.#path} is not open.`);
    return this.#connection;
  }

  #column<T>(query: string, ...parameters: unknown[]): T[] {
    return this.#database.prepare(query).pluck().all(parameters) as T[];
  }

  #add(table: OpenTable, records: OutputRecord[]): void {
    const fresh = records.filter(({ seq }) => seq > table.lastSeq);
    if (fresh.length === 0) return;
    for (const { data } of fresh) table.rows.add(data);
    table.lastSeq = fresh[fresh.length - 1].seq;
    this.#database
      .prepare('REPLACE INTO _trawlet_progress VALUES (?, ?, ?)')
      .run([table.name, this.#job.id, table.lastSeq]);
  }

  #openTable(table: string): OpenTable {
    const name = this.#nameOf(table);
    const rows = new SqliteTable(this.#database, name, keyFields(tableOf(this.#job, table).key));
    // A table that someone has dropped is filled again.
    if (!rows.exists) {
      for (const notes of ['_trawlet_progress', '_trawlet_columns']) {
        this.#database.prepare(`DELETE FROM ${notes} WHERE table_name = ?`).run([name]);
      }
    }
    const progress = 'SELECT seq FROM _trawlet_progress WHERE table_name = ? AND job = ?';
    const [lastSeq = -1] = this.#column<number>(progress, name, this.#job.id);
    const opened = { name, rows, lastSeq };
    this.#tables.set(table, opened);
    return opened;
  }

  #nameOf(table: string): string {
    const [known] = this.#column<string>('SELECT table_name FROM _trawlet_tables WHERE name = ?', table);
    if (known !== undefined) return known;
    const names = new UniqueNames(ignoringCase, this.#column('SELECT table_name FROM _trawlet_tables'));
    const name = names.take(sqlName(table).replace(/^(?:sqlite|_trawlet)_/i, 'table_$&'));
    if (this.#column('SELECT 1 FROM sqlite_master WHERE name = ? COLLATE NOCASE', name).length > 0) {
      throw new ExportError(
        `${this.#path} has a table "${name}" that Trawlet did not make, and will not change. Use another name or file.`,
      );
    }
    this.#database.prepare('INSERT INTO _trawlet_tables VALUES (?, ?, ?)').run([table, name, FORMAT_VERSION]);
    return name;
  }
}
