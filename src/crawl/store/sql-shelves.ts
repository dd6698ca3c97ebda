import { decode, encode } from './codec.js';
import { groupBySize, type SqlDriver, splitText } from './sql-driver.js';
import type { Entry } from './store.js';

/** A change that is not written yet. Without `text` it is a deletion. */
interface Change {
  text: string | undefined;
  /** Whether the table may hold an older value. */
  replaces: boolean;
}

type Row = [id: number, part: number, parts: number, text: string];

const MAX_UNWRITTEN_CHARACTERS = 200_000;
const MAX_READ_CHARACTERS = 2_000_000;

const UPSERT = `INSERT OR REPLACE INTO crawl_shelves
  SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?)`;
const DELETE = 'DELETE FROM crawl_shelves WHERE shelf = ? AND id IN (SELECT value FROM json_each(?))';
// Only short values come with the list, so that a run of huge ones is never in memory at once.
const LIST = `SELECT json_group_array(json_array(id, parts, text)) FROM (
  SELECT id, parts, iif(parts = 1 AND length(text) < 3000, text, NULL) AS text FROM crawl_shelves
  WHERE shelf = ? AND id > ? AND part = 0 ORDER BY id LIMIT ?)`;
const PARTS = 'SELECT text FROM crawl_shelves WHERE shelf = ? AND id = ? AND part < ? ORDER BY part';
const NEXT_SHELF = 'SELECT shelf FROM crawl_shelves WHERE shelf > ? ORDER BY shelf LIMIT 1';
const MAX_LISTED = 200;

/** Shelves in SQL, one row a value unless it is huge. A value that is put and deleted between two writes costs nothing. */
export class SqlShelves {
  readonly #driver: SqlDriver;
  readonly #unwritten = new Map<string, Map<number, Change>>();
  #unwrittenCharacters = 0;
  /** No row has a higher id than this. */
  #highestWritten: number;
  #highestPut = 0;

  constructor(driver: SqlDriver) {
    this.#driver = driver;
    const isEmpty = driver.query('SELECT 1 FROM crawl_shelves LIMIT 1', []).length === 0;
    this.#highestWritten = isEmpty ? 0 : Number.POSITIVE_INFINITY;
  }

  put(shelf: string, id: number, value: unknown): void {
    const text = encode(value);
    this.#changes(shelf).set(id, { text, replaces: id <= this.#highestWritten });
    this.#highestPut = Math.max(this.#highestPut, id);
    this.#unwrittenCharacters += text.length;
    if (this.#unwrittenCharacters > MAX_UNWRITTEN_CHARACTERS) this.flush();
  }

  delete(shelf: string, id: number): void {
    const changes = this.#changes(shelf);
    if (changes.get(id)?.replaces === false) changes.delete(id);
    else changes.set(id, { text: undefined, replaces: true });
  }

  read<T>(shelf: string, after: number, limit: number): Entry<T>[] {
    this.#write(shelf);
    const [[json]] = this.#driver.query(LIST, [shelf, after, Math.min(limit, MAX_LISTED)]);
    const listed: [id: number, parts: number, text: string | null][] = JSON.parse(String(json));
    const entries: Entry<T>[] = [];
    let characters = 0;
    for (const [id, parts, short] of listed) {
      const text = short ?? this.#driver.query(PARTS, [shelf, id, parts]).join('');
      entries.push({ id, value: decode<T>(text) });
      characters += text.length;
      if (characters > MAX_READ_CHARACTERS) break;
    }
    return entries;
  }

  names(prefix: string): string[] {
    this.flush();
    const exact = this.#driver.query('SELECT shelf FROM crawl_shelves WHERE shelf = ? LIMIT 1', [prefix]);
    const names = exact.map(String);
    // Stepping from name to name reads one row a shelf, where DISTINCT would read them all.
    for (;;) {
      const [row] = this.#driver.query(NEXT_SHELF, [names.at(-1) ?? prefix]);
      if (!row || !String(row[0]).startsWith(prefix)) return names;
      names.push(String(row[0]));
    }
  }

  flush(): void {
    for (const shelf of this.#unwritten.keys()) this.#write(shelf);
    this.#unwrittenCharacters = 0;
  }

  #changes(shelf: string): Map<number, Change> {
    let changes = this.#unwritten.get(shelf);
    if (!changes) {
      changes = new Map();
      this.#unwritten.set(shelf, changes);
    }
    return changes;
  }

  #write(shelf: string): void {
    const changes = this.#unwritten.get(shelf);
    if (!changes) return;
    this.#unwritten.delete(shelf);
    this.#highestWritten = Math.max(this.#highestWritten, this.#highestPut);
    const rows: Row[] = [];
    const deleted: number[] = [];
    for (const [id, { text }] of changes) {
      if (text === undefined) deleted.push(id);
      // Surplus parts of a longer, older value stay until it is deleted: `parts` says how many count.
      else for (const [part, piece, parts] of numbered(splitText(text))) rows.push([id, part, parts, piece]);
    }
    for (const group of groupBySize(deleted, () => 0)) this.#driver.query(DELETE, [shelf, JSON.stringify(group)]);
    for (const group of groupBySize(rows, (row) => row[3].length)) {
      this.#driver.query(UPSERT, [shelf, JSON.stringify(group)]);
    }
  }
}

function numbered(pieces: string[]): [part: number, piece: string, parts: number][] {
  return pieces.map((piece, part) => [part, piece, pieces.length]);
}
