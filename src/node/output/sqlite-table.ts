import type { Database, Statement } from 'libsql';
import { ExportError } from '../../errors.js';
import { fieldsOf, toText } from '../../export/json.js';
import { ignoringCase, UniqueNames } from '../../unique-names.js';

/** SQLite's limit on a table's columns. */
const MAX_COLUMNS = 2000;
/** A column with no declared type keeps each value as it is given. */
const UNTYPED = '';

interface Column {
  name: string;
  position: number;
  /** Undefined while the column holds only nulls. */
  type: string | undefined;
}

const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** SQL text cannot hold a NUL or half a surrogate pair, and tools cannot show an empty name. */
export const sqlName = (name: string): string => name.replace(/[\0\p{Cs}]/gu, '\uFFFD') || '_';

function typeOf(value: unknown): string | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value === 'boolean') return 'BOOLEAN';
  if (typeof value === 'number') return Number.isSafeInteger(value) ? 'INTEGER' : 'REAL';
  return typeof value === 'object' && !(value instanceof Date) ? 'JSON' : 'TEXT';
}

/** A type that holds both kinds of value unchanged. An INTEGER column would turn the text "007" into 7. */
function widen(held: string | undefined, added: string | undefined): string | undefined {
  if (held === undefined || added === undefined || held === added) return held ?? added;
  return [held, added].every((type) => type === 'INTEGER' || type === 'REAL') ? 'REAL' : UNTYPED;
}

function toSql(value: unknown): string | number | bigint | null {
  if (value === null || value === undefined) return null;
  if (typeof value === 'boolean') return value ? 1n : 0n;
  // The driver binds every number as a float.
  if (typeof value === 'number') return Number.isSafeInteger(value) ? BigInt(value) : value;
  return toText(value);
}

/** One table of an output database, which grows a typed column for each field. Used inside a transaction. */
export class SqliteTable {
  readonly #database: Database;
  readonly #name: string;
  readonly #key: readonly string[];
  /** By field. `_trawlet_columns` records the fields whose column has another name. */
  readonly #columns = new Map<string, Column>();
  readonly #names: UniqueNames;
  #insert: Statement | undefined;
  #indexed = false;

  constructor(database: Database, name: string, key: readonly string[]) {
    this.#database = database;
    this.#name = name;
    this.#key = key;
    const columns = database
      .prepare(
        `SELECT name, type, field FROM pragma_table_info(?1)
         LEFT JOIN _trawlet_columns ON table_name = ?1 AND column_name = name ORDER BY cid`,
      )
      .all([name]) as { name: string; type: string; field: string | null }[];
    for (const [position, { name, type, field }] of columns.entries()) {
      const known = type !== UNTYPED || this.#hasValues(name);
      this.#columns.set(field === null ? name : JSON.parse(field), { name, position, type: known ? type : undefined });
    }
    this.#names = new UniqueNames(
      ignoringCase,
      columns.map((column) => column.name),
    );
  }

  get exists(): boolean {
    return this.#columns.size > 0;
  }

  add(data: unknown): void {
    const fields = Object.entries(fieldsOf(data));
    for (const [field, value] of fields) this.#fit(field, typeOf(value));
    this.#insert ??= this.#prepareInsert();
    const row = new Array(this.#columns.size).fill(null);
    for (const [field, value] of fields) row[(this.#columns.get(field) as Column).position] = toSql(value);
    this.#insert.run(row);
  }

  #hasValues(column: string): boolean {
    const query = `SELECT 1 FROM ${quote(this.#name)} WHERE ${quote(column)} IS NOT NULL LIMIT 1`;
    return this.#database.prepare(query).all().length > 0;
  }

  #fit(field: string, type: string | undefined): Column {
    const column = this.#columns.get(field) ?? this.#addColumn(field, type);
    const wider = widen(column.type, type);
    if (wider !== column.type) {
      // libSQL's own statement: it changes the declared type and leaves the rows alone.
      const name = quote(column.name);
      this.#database.exec(`ALTER TABLE ${quote(this.#name)} ALTER COLUMN ${name} TO ${name} ${wider}`);
      column.type = wider;
      this.#insert = undefined;
    }
    return column;
  }

  #addColumn(field: string, type: string | undefined): Column {
    if (this.#columns.size === MAX_COLUMNS) {
      throw new ExportError(
        `The table ${quote(this.#name)} needs more than SQLite's ${MAX_COLUMNS} columns. Put the fields whose names vary inside one field.`,
      );
    }
    const name = this.#names.take(sqlName(field));
    const definition = `${quote(name)} ${type ?? UNTYPED}`;
    const table = quote(this.#name);
    this.#database.exec(
      this.exists ? `ALTER TABLE ${table} ADD ${definition}` : `CREATE TABLE ${table} (${definition})`,
    );
    if (name !== field) {
      this.#database
        .prepare('REPLACE INTO _trawlet_columns VALUES (?, ?, ?)')
        .run([this.#name, name, JSON.stringify(field)]);
    }
    const column = { name, position: this.#columns.size, type };
    this.#columns.set(field, column);
    this.#insert = undefined;
    return column;
  }

  #prepareInsert(): Statement {
    const key = this.#key.map((field) => quote(this.#fit(field, undefined).name)).join(', ');
    // A table needs a column, even for records with no fields.
    if (!this.exists) this.#fit('value', undefined);
    if (!this.#indexed) this.#indexKey(key);
    const names = [...this.#columns.values()].map((column) => quote(column.name));
    const insert = `INSERT INTO ${quote(this.#name)} (${names}) VALUES (${names.map(() => '?')})`;
    const update = `ON CONFLICT (${key}) DO UPDATE SET ${names.map((name) => `${name} = excluded.${name}`)}`;
    return this.#database.prepare(key ? `${insert} ${update}` : insert);
  }

  /** The index follows this job's key, whatever key an earlier job had. */
  #indexKey(key: string): void {
    const index = quote(`_trawlet_key_${this.#name}`);
    this.#database.exec(`DROP INDEX IF EXISTS ${index}`);
    try {
      if (key) this.#database.exec(`CREATE UNIQUE INDEX ${index} ON ${quote(this.#name)} (${key})`);
    } catch (cause) {
      if (!(cause as Error).message.includes('UNIQUE')) throw cause;
      const problem = `The table ${quote(this.#name)} already has rows that share a value of the key ${key}.`;
      throw new ExportError(`${problem} Remove them, or use a new file.`, { cause });
    }
    this.#indexed = true;
  }
}
