import { type CrawlEvent, createExporter, type ExportFormat, rowNumbering } from 'trawlet';
import { type Refusal, refuse } from '../api-error.js';
import { MAX_EXPORT_KEYS } from '../limits.js';
import { PIECE_LENGTH } from '../text-stream.js';
import type { StoredFrontier } from './stored-frontier.js';

/** Tables that every crawl has, unless it has one of its own by the same name. */
const EVENT_TABLES = new Map<string, { type: CrawlEvent['type']; columns: string[] }>([
  ['pages', { type: 'page', columns: ['url', 'status', 'kind', 'depth', 'from', 'path', 'content'] }],
  ['urls', { type: 'found', columns: ['url', 'depth', 'from'] }],
  ['errors', { type: 'error', columns: ['url', 'from', 'code', 'status', 'message'] }],
  ['skipped', { type: 'skip', columns: ['url', 'from', 'reason', 'message'] }],
]);

const EVENTS_PER_READ = 500;
// A window is bounded in work and in size, but always takes one row, however large.
const WINDOW_EVENTS = 100_000;
const WINDOW_CHARACTERS = 1_000_000;

interface Table {
  name: string;
  columns: string[] | undefined;
  key?: string | readonly string[];
  rowOf(event: CrawlEvent): unknown;
}

function tableNamed({ plan }: StoredFrontier, name: string): Table | undefined {
  const own = plan.tables.find((table) => table.name === name);
  if (own) {
    const rowOf = (event: CrawlEvent): unknown =>
      event.type === 'record' && event.table === name ? event.data : undefined;
    return { name, columns: own.columns, key: own.key, rowOf };
  }
  const kind = EVENT_TABLES.get(name);
  return kind && { name, columns: kind.columns, rowOf: ({ type, ...row }) => (type === kind.type ? row : undefined) };
}

/** A crawl's results are its tables or, if it has none, its pages. */
function resultTables(stored: StoredFrontier): Table[] {
  const names = stored.plan.tables.map(({ name }) => name);
  return (names.length > 0 ? names : ['pages']).flatMap((name) => tableNamed(stored, name) ?? []);
}

function* eventsBetween({ store }: StoredFrontier, after: number, through: number): Generator<[number, CrawlEvent]> {
  for (let seq = after; seq < through; ) {
    for (const logged of store.readEvents(seq, Math.min(EVENTS_PER_READ, through - seq))) {
      seq = logged.seq;
      yield [seq, logged.event];
    }
  }
}

/** The `seq` of each row to export: for a key that recurs, the last record in the place of the first. */
function latestSeqs(stored: StoredFrontier, table: Table): number[] | Refusal {
  const numberOf = rowNumbering(table.key);
  const seqs: number[] = [];
  for (const [seq, event] of eventsBetween(stored, 0, stored.store.lastSeq)) {
    const row = table.rowOf(event);
    if (row !== undefined) seqs[numberOf(row)] = seq;
    if (seqs.length > MAX_EXPORT_KEYS) {
      return refuse(
        'conflict',
        `The table has over ${MAX_EXPORT_KEYS} keys, too many to merge. Export it with history=true.`,
      );
    }
  }
  return seqs;
}

function* exportPieces(events: Iterable<[number, CrawlEvent]>, table: Table, format: ExportFormat): Generator<string> {
  const exporter = createExporter({ format, columns: table.columns });
  let text = '';
  for (const [, event] of events) {
    const row = table.rowOf(event);
    if (row !== undefined) text += exporter.write([row]);
    if (text.length < PIECE_LENGTH) continue;
    yield text;
    text = '';
  }
  yield text + exporter.end();
}

/** One table as it is now, piece by piece. With `history`, records that a later one replaces are kept. */
export function exportTable(
  stored: StoredFrontier,
  name: string | undefined,
  format: ExportFormat,
  history: boolean,
): Generator<string> | Refusal {
  const results = resultTables(stored);
  const table = name === undefined ? results.length === 1 && results[0] : tableNamed(stored, name);
  if (!table) {
    const names = new Set([...results.map((result) => result.name), ...EVENT_TABLES.keys()]);
    return refuse('invalid_request', `table: Name one of ${[...names].join(', ')}.`);
  }
  if (!table.key || history) return exportPieces(eventsBetween(stored, 0, stored.store.lastSeq), table, format);
  const seqs = latestSeqs(stored, table);
  if ('refused' in seqs) return seqs;
  const events = Iterator.from(seqs).flatMap((seq) => eventsBetween(stored, seq - 1, seq));
  return exportPieces(events, table, format);
}

/** The results in a stretch of the log. Reading the same stretch again gives the same rows. */
export interface RowWindow {
  through: number;
  /** Whether the log has nothing after it yet. */
  isLast: boolean;
  tables: { name: string; columns: string[] | undefined; rows: unknown[] }[];
}

export function readWindow(stored: StoredFrontier, after: number, limit: number, through?: number): RowWindow {
  const tables = resultTables(stored).map((table) => ({ ...table, rows: [] as unknown[] }));
  const { lastSeq } = stored.store;
  let end = after;
  let count = 0;
  let characters = 0;
  for (const [seq, event] of eventsBetween(stored, after, through ?? Math.min(lastSeq, after + WINDOW_EVENTS))) {
    end = seq;
    for (const { rowOf, rows } of tables) {
      const row = rowOf(event);
      if (row === undefined) continue;
      rows.push(row);
      count++;
      characters += JSON.stringify(row).length;
    }
    if (count >= limit || characters >= WINDOW_CHARACTERS) break;
  }
  const filled = tables
    .filter(({ rows }) => rows.length > 0)
    .map(({ name, columns, rows }) => ({ name, columns, rows }));
  return { through: end, isLast: end === lastSeq, tables: filled };
}
