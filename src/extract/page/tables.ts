import type { Node } from '../../dom/node.js';
import { LimitError } from '../../errors.js';
import { checkedLimit } from '../../html/options.js';
import { UniqueNames } from '../../unique-names.js';
import { readableLine } from '../readable-text.js';
import { findWhere, named } from './elements.js';
import { type Cell, layOutTable, MAX_SPANNED_SLOTS, type Slots, type SpanBudget } from './table-grid.js';

/** Limits for reading tables. */
export interface TableOptions {
  /** How many cells `colspan` and `rowspan` may add, a long text counting as several. Default: 2,000,000. */
  maxSpannedCells?: number;
}

/** A copy of this much text counts as one more cell. */
const CHARACTERS_PER_CELL = 32;

const isTable = /* @__PURE__ */ named('table');

/** A row's slots, and the text of each. */
export interface TextRow {
  slots: Slots;
  texts: string[];
}

interface TextTable {
  rows: TextRow[];
  headerRows: number;
}

export const spanLimit = (options: TableOptions): number =>
  checkedLimit('maxSpannedCells', options.maxSpannedCells, MAX_SPANNED_SLOTS);

export const tooManySpans = (limit: number): LimitError =>
  new LimitError('maxSpannedCells', `The spans in this page's tables add more than ${limit} cells.`);

/** Reads each cell's text once, and repeats it in the other slots that the cell spans. */
export function readRow(slots: Slots, above: TextRow | undefined, budget: SpanBudget): TextRow {
  const texts: string[] = [];
  for (let x = 0; x < slots.length; x++) {
    const cell = slots[x];
    const repeated = cell === undefined ? '' : cell === above?.slots[x] ? above.texts[x] : texts[cell.column];
    if (repeated !== undefined) budget.slots -= Math.floor(repeated.length / CHARACTERS_PER_CELL);
    texts.push(repeated ?? readableLine((cell as Cell).element, isTable));
  }
  return { slots, texts };
}

function readTables(root: Node, options: TableOptions): TextTable[] {
  const limit = spanLimit(options);
  const budget = { slots: limit };
  return findWhere(root, isTable).map((table) => {
    const grid = layOutTable(table, budget);
    const rows: TextRow[] = [];
    for (const slots of grid?.rows ?? []) rows.push(readRow(slots, rows.at(-1), budget));
    if (grid === null || budget.slots < 0) throw tooManySpans(limit);
    const headerRows = rows.slice(0, grid.headerRows).filter(hasCells).length;
    return { rows: rows.filter(hasCells), headerRows };
  });
}

const hasCells = ({ slots }: TextRow): boolean => slots.length > 0;
/** A title across the whole table has one cell. */
const hasSeveralCells = ({ slots }: TextRow): boolean => slots[0] !== slots.at(-1);

/** Each table as rows of cell texts. A spanning cell is repeated in every slot, and a nested table is listed apart. */
export function extractTables(root: Node, options: TableOptions = {}): string[][][] {
  return readTables(root, options).map(({ rows }) => rows.map(({ texts }) => texts));
}

function uniqueNames(labels: string[]): string[] {
  const names = new UniqueNames((name) => name);
  return labels.map((label, column) => names.take(label || `column_${column + 1}`));
}

/** The names of the columns: each one's headers from the top down, joined. */
export function columnNames(header: TextRow[], width: number): string[] {
  const labels = Array.from({ length: width }, () => new Set<string>());
  for (const { texts } of header.some(hasSeveralCells) ? header.filter(hasSeveralCells) : header) {
    for (const [column, text] of texts.entries()) if (text) labels[column].add(text);
  }
  return uniqueNames(labels.map((texts) => [...texts].join(' ')));
}

/** A test for the rows that only repeat the header, as long tables do. */
export function repeatsOf(header: TextRow[]): (row: TextRow) => boolean {
  const lines = new Set(header.map(({ texts }) => texts.join('\n')));
  return ({ slots, texts }) => slots.every((cell) => cell?.element.tag !== 'td') && lines.has(texts.join('\n'));
}

export const widthOf = (rows: TextRow[]): number => rows.reduce((most, { slots }) => Math.max(most, slots.length), 0);

/** Whether the table is a list of properties: a `th` and a value in each row, with perhaps a title above. */
function isLabelledPairs(rows: TextRow[]): boolean {
  const pairs = rows.filter(hasSeveralCells);
  const isPair = ({ slots }: TextRow): boolean =>
    slots[0]?.element.tag === 'th' && slots.at(-1)?.element.tag === 'td' && new Set(slots).size === 2;
  return pairs.length > 0 && pairs.every(isPair) && rows.every(({ slots }) => slots[0]?.element.tag !== 'td');
}

/** The columns of each list of records in the page's order. A record's own keys put a name such as `2025` first. */
export const columnsOfRecords = new WeakMap<object, string[]>();

function keyedBy(names: string[], rows: string[][]): Record<string, string>[] {
  const records = rows.map((texts) => Object.fromEntries(texts.map((text, column) => [names[column], text])));
  columnsOfRecords.set(records, names);
  return records;
}

function toRecords({ rows, headerRows }: TextTable): Record<string, string>[] {
  if (isLabelledPairs(rows)) {
    const pairs = rows.filter(hasSeveralCells).map(({ texts }) => texts);
    return keyedBy(uniqueNames(pairs.map(([label]) => label)), [pairs.map((texts) => texts[texts.length - 1])]);
  }
  const header = rows.slice(0, headerRows > 0 && headerRows < rows.length ? headerRows : 1);
  const names = columnNames(header, widthOf(rows));
  const isRepeat = repeatsOf(header);
  const body = rows.slice(header.length).filter((row) => !isRepeat(row));
  return keyedBy(
    names,
    body.map(({ texts }) => texts),
  );
}

/** Each table as a record per row, keyed by its header. A table of `th` labels beside values gives one record. */
export function extractTableRecords(root: Node, options: TableOptions = {}): Record<string, string>[][] {
  return readTables(root, options).map(toRecords);
}
