import type { Node } from '../../dom/node.js';
import { NodeNotFound } from '../../errors.js';
import { type Results, type Scanner, type StreamOptions, scan } from '../../html/scan.js';
import type { Source } from '../../html/source.js';
import { compileAbsolute } from '../../select/selector.js';
import { type KeepOptions, StreamMatcher } from '../../select/stream-matcher.js';
import { isHeaderRow, RowLayout, type SpanBudget } from './table-grid.js';
import {
  columnNames,
  readRow,
  repeatsOf,
  spanLimit,
  type TableOptions,
  type TextRow,
  tooManySpans,
  widthOf,
} from './tables.js';

/** Options of `tableRows`. Here `maxSpannedCells` holds for each chunk of the page. */
export interface TableRowsOptions extends StreamOptions, KeepOptions, TableOptions {}

/** A table with more leading rows of `th` cells than this uses them for data. */
const MAX_HEADER_ROWS = 20;

function isInside(node: Node, ancestor: Node): boolean {
  let at = node.parent;
  while (at !== null && at !== ancestor) at = at.parent;
  return at !== null;
}

class TableScanner implements Scanner {
  readonly #selector: string;
  readonly #emit: (row: string[]) => void;
  readonly #matcher: StreamMatcher;
  readonly #limit: number;
  readonly #budget: SpanBudget;
  readonly #layout: RowLayout;
  /** The leading rows that may be the header. */
  readonly #leading: TextRow[] = [];
  #table: Node | undefined;
  #above: TextRow | undefined;
  #header: { width: number; isRepeat(row: TextRow): boolean } | undefined;

  constructor(selector: string, options: TableRowsOptions, emit: (row: string[]) => void) {
    const rows = compileAbsolute(`table:is(${selector}) > * > tr, :is(${selector}):not(table) table > * > tr`);
    this.#selector = selector;
    this.#emit = emit;
    this.#limit = spanLimit(options);
    this.#budget = { slots: this.#limit };
    this.#layout = new RowLayout(this.#budget);
    this.#matcher = new StreamMatcher([{ selector: rows, onMatch: (tr) => this.#take(tr) }], options);
  }

  get done(): boolean {
    return this.#matcher.done;
  }

  write(chunk: Uint8Array): void {
    this.#budget.slots = this.#limit;
    this.#matcher.write(chunk);
  }

  end(): void {
    this.#matcher.end();
    if (this.#table === undefined) throw new NodeNotFound(`${this.#selector} tr`);
    if (this.#header === undefined && this.#leading.length > 0) this.#start(1);
  }

  #take(tr: Node): boolean {
    const table = tr.parent?.parent as Node;
    this.#table ??= table;
    if (table !== this.#table) return isInside(table, this.#table);
    const slots = this.#layout.add(tr);
    if (slots === null) throw tooManySpans(this.#limit);
    const row = readRow(slots, this.#above, this.#budget);
    this.#above = row;
    if (slots.length === 0) return true;
    if (this.#header !== undefined) this.#give(row);
    else {
      const count = this.#leading.push(row);
      if (!isHeaderRow(tr)) this.#start(Math.max(count - 1, 1));
      else if (count > MAX_HEADER_ROWS) this.#start(1);
    }
    return true;
  }

  #start(headerRows: number): void {
    const header = this.#leading.slice(0, headerRows);
    this.#header = { width: widthOf(this.#leading), isRepeat: repeatsOf(header) };
    this.#emit(columnNames(header, this.#header.width));
    for (const row of this.#leading.splice(0).slice(headerRows)) this.#give(row);
  }

  #give(row: TextRow): void {
    if (this.#header === undefined || this.#header.isRepeat(row)) return;
    const { width } = this.#header;
    this.#budget.slots -= Math.max(width - row.texts.length, 0);
    if (this.#budget.slots < 0) throw tooManySpans(this.#limit);
    // A copy, since the next row takes the text of its spans from this one.
    const texts = row.texts.slice();
    while (texts.length < width) texts.push('');
    this.#emit(texts);
  }
}

/**
 * One table of a page of any size, while it downloads: first the names of its columns, then each row of cells. It is
 * the first table that matches `selector`, or lies inside a match. With none, `NodeNotFound` is thrown.
 */
export function tableRows(source: Source, selector = 'table', options: TableRowsOptions = {}): Results<string[]> {
  compileAbsolute(selector);
  return scan<string[], TableRowsOptions>(source, options, (filled, emit) => new TableScanner(selector, filled, emit));
}
