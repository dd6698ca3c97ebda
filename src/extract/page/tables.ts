import type { Node } from '../../dom/node.js';
import { LimitError } from '../../errors.js';
import { UniqueNames } from '../../unique-names.js';
import { readableLine } from '../readable-text.js';
import { findWhere, named } from './elements.js';
import { type Cell, layOutTable, MAX_SPANNED_SLOTS } from './table-grid.js';

/** Limits for reading tables. */
export interface TableOptions {
  /** How many cells `colspan` and `rowspan` may add, a long text counting as several. Default: 2,000,000. */
  maxSpannedCells?: number;
}

/** A copy of this much text counts as one more cell. */
const CHARACTERS_PER_CELL = 32;

interface TextTable {
  rows: string[][];
  cells: (Cell | undefined)[][];
  headerRows: number;
}

function readTables(root: Node, { maxSpannedCells = MAX_SPANNED_SLOTS }: TableOptions): TextTable[] {
  const isTable = named('table');
  const budget = { slots: maxSpannedCells };
  const tooLarge = (): LimitError =>
    new LimitError('maxSpannedCells', `The spans in this page's tables add more than ${maxSpannedCells} cells.`);
  return findWhere(root, isTable).map((table) => {
    const grid = layOutTable(table, budget);
    if (grid === null) throw tooLarge();
    const rows: string[][] = [];
    for (const [y, cells] of grid.rows.entries()) {
      const row: string[] = [];
      rows.push(row);
      for (const [x, cell] of cells.entries()) {
        if (cell === undefined) row.push('');
        else if (cell.row === y && cell.column === x) row.push(readableLine(cell.element, isTable));
        else {
          row.push(rows[cell.row][cell.column]);
          budget.slots -= Math.floor(row[x].length / CHARACTERS_PER_CELL);
        }
      }
    }
    if (budget.slots < 0) throw tooLarge();
    return { rows, cells: grid.rows, headerRows: grid.headerRows };
  });
}

/** Each table as rows of cell texts. A spanning cell is repeated in every slot, and a nested table is listed apart. */
export function extractTables(root: Node, options: TableOptions = {}): string[][][] {
  return readTables(root, options).map(({ rows }) => rows.filter((row) => row.length > 0));
}

function uniqueNames(labels: string[]): string[] {
  const names = new UniqueNames((name) => name);
  return labels.map((label, column) => names.take(label || `column_${column + 1}`));
}

/** Each column's headers from the top down, joined. */
function columnLabels(header: string[][], width: number): string[] {
  const labels = Array.from({ length: width }, () => new Set<string>());
  for (const row of header) for (const [column, text] of row.entries()) if (text) labels[column].add(text);
  return labels.map((texts) => [...texts].join(' '));
}

/** Whether the table is a list of properties: a `th` and a value in each row, with perhaps a title above. */
function isLabelledPairs({ cells }: TextTable): boolean {
  const pairs = cells.filter((row) => row[0] !== row.at(-1));
  const isPair = (row: (Cell | undefined)[]): boolean =>
    row[0]?.element.tag === 'th' && row.at(-1)?.element.tag === 'td' && new Set(row).size === 2;
  return pairs.length > 0 && pairs.every(isPair) && cells.every((row) => row[0]?.element.tag !== 'td');
}

function toRecords(table: TextTable): Record<string, string>[] {
  const { rows, cells } = table;
  if (isLabelledPairs(table)) {
    const pairs = rows.filter((_, y) => cells[y][0] !== cells[y].at(-1));
    const names = uniqueNames(pairs.map(([label]) => label));
    return [Object.fromEntries(pairs.map((row, index) => [names[index], row[row.length - 1]]))];
  }
  const headerRows = table.headerRows > 0 && table.headerRows < rows.length ? table.headerRows : 1;
  const header = rows.slice(0, headerRows);
  // A title across the whole table names no column.
  const naming = header.filter((_, y) => cells[y][0] !== cells[y].at(-1));
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const names = uniqueNames(columnLabels(naming.length > 0 ? naming : header, width));
  const headerTexts = new Set(header.map((row) => row.join('\n')));
  const repeatsHeader = (y: number): boolean =>
    cells[y].every((cell) => cell?.element.tag !== 'td') && headerTexts.has(rows[y].join('\n'));
  return rows
    .filter((row, y) => y >= headerRows && row.length > 0 && !repeatsHeader(y))
    .map((row) => Object.fromEntries(row.map((text, column) => [names[column], text])));
}

/** Each table as a record per row, keyed by its header. A table of `th` labels beside values gives one record. */
export function extractTableRecords(root: Node, options: TableOptions = {}): Record<string, string>[][] {
  return readTables(root, options).map(toRecords);
}
