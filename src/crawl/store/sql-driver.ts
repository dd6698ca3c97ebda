/** What `SqlStore` needs of SQLite. It fits a local database and a Durable Object's storage. */
export interface SqlDriver {
  /** Runs one statement inside the current transaction, and gives its rows as arrays. */
  query(sql: string, params: (string | number)[]): unknown[][];
  /** Makes the transaction durable and starts the next. Empty where the caller wraps each step in its own. */
  commit(): void;
}

/** A character takes at most 3 bytes, or 4 for a pair, so this many fit a Durable Object's 2 MB for a row or a parameter. */
const MAX_CHARACTERS = 600_000;

/** Cuts text into parts that each fit a row, also after JSON has doubled some of their characters. */
export function splitText(text: string): string[] {
  if (text.length <= MAX_CHARACTERS) return [text];
  const parts: string[] = [];
  for (let start = 0; start < text.length; ) {
    let end = start + MAX_CHARACTERS;
    const splitsPair = (text.charCodeAt(end) & 0xfc00) === 0xdc00;
    if (splitsPair) end--;
    parts.push(text.slice(start, end));
    start = end;
  }
  return parts;
}

/** Groups items so that each group, as JSON, fits one parameter. One statement for many rows is several times faster. */
export function* groupBySize<T>(items: Iterable<T>, characters: (item: T) => number): Generator<T[]> {
  let group: T[] = [];
  let size = 0;
  for (const item of items) {
    const more = characters(item) + 32;
    if (size + more > MAX_CHARACTERS && group.length > 0) {
      yield group;
      group = [];
      size = 0;
    }
    group.push(item);
    size += more;
  }
  if (group.length > 0) yield group;
}
