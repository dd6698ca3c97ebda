import type { CrawlEvent, LoggedEvent } from '../events.js';
import { decode, encode } from './codec.js';
import { type SqlDriver, splitText } from './sql-driver.js';

/** A row's id is the `seq` of its pack's last event times this, plus its part: the log needs no index. */
const PARTS_PER_PACK = 1024;
const PACK_CHARACTERS = 200_000;

const NEXT_PACK = `SELECT id, text FROM crawl_events WHERE id BETWEEN ?1 AND
  (SELECT min(id) FROM crawl_events WHERE id >= ?1) + ${PARTS_PER_PACK - 1} ORDER BY id`;

/** The event log in SQL. Events are packed, a line each, so that a page's many events cost one row. */
export class SqlLog {
  readonly #driver: SqlDriver;
  #unwritten: LoggedEvent[] = [];
  #lines: string[] = [];
  #characters = 0;
  /** The pack read last, as a reader with a small limit comes back to it. */
  #pack = { lastSeq: 0, lines: [] as string[] };
  lastSeq: number;

  constructor(driver: SqlDriver) {
    this.#driver = driver;
    const [[id]] = driver.query('SELECT coalesce(max(id), 0) FROM crawl_events', []);
    this.lastSeq = Math.floor(Number(id) / PARTS_PER_PACK);
  }

  append(event: CrawlEvent): void {
    const line = encode(event);
    this.#unwritten.push({ seq: ++this.lastSeq, event });
    this.#lines.push(line);
    this.#characters += line.length;
    if (this.#characters > PACK_CHARACTERS) this.flush();
  }

  read(after: number, limit: number): LoggedEvent[] {
    const written = this.lastSeq - this.#unwritten.length;
    if (after >= written) return this.#unwritten.slice(after - written, after - written + limit);
    const { lastSeq, lines } = this.#packAfter(after);
    const first = lines.length - (lastSeq - after);
    return lines.slice(first, first + limit).map((line, index) => ({ seq: after + index + 1, event: decode(line) }));
  }

  flush(): void {
    if (this.#lines.length === 0) return;
    splitText(this.#lines.join('\n')).forEach((text, part) => {
      this.#driver.query('INSERT INTO crawl_events VALUES (?, ?)', [this.lastSeq * PARTS_PER_PACK + part, text]);
    });
    this.#unwritten = [];
    this.#lines = [];
    this.#characters = 0;
  }

  #packAfter(after: number): { lastSeq: number; lines: string[] } {
    const held = this.#pack;
    if (after < held.lastSeq && after >= held.lastSeq - held.lines.length) return held;
    const rows = this.#driver.query(NEXT_PACK, [(after + 1) * PARTS_PER_PACK]);
    const text = rows.map((row) => row[1]).join('');
    this.#pack = { lastSeq: Math.floor(Number(rows[0][0]) / PARTS_PER_PACK), lines: text.split('\n') };
    return this.#pack;
  }
}
