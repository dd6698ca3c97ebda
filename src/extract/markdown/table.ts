import type { Node } from '../../dom/node.js';
import { nameSet } from '../display.js';
import { firstWhere } from '../page/elements.js';
import { type Grid, layOutTable, type SpanBudget } from '../page/table-grid.js';

const MAX_PADDED_WIDTH = 32;

/** What a Markdown cell, which is one line, cannot hold. */
const PAGE_STRUCTURE = /* @__PURE__ */ nameSet('table pre listing xmp blockquote h1 h2 h3 h4 h5 h6');

/** A table's grid if it holds data, or null if it only arranges the page and its cells should be blocks. */
export function dataGrid(table: Node, budget: SpanBudget, isLeftOut: (element: Node) => boolean): Grid | null {
  if (/^(?:presentation|none)$/i.test(table.getAttribute('role', ''))) return null;
  if (firstWhere(table, (node) => node !== table && PAGE_STRUCTURE.has(node.tag))) return null;
  const grid = layOutTable(table, budget, isLeftOut);
  const hasColumns = grid?.rows.some((row) => row[0] !== row.at(-1));
  return grid && (hasColumns || grid.headerRows > 0) ? grid : null;
}

/** A GitHub table. It must have a header, which is blank if the page has none; spanned slots are blank too. */
export function writeTable(grid: Grid, writeCell: (cell: Node) => string): string {
  const rows = grid.rows
    .map((slots, y) => slots.map((cell, x) => (cell?.row === y && cell.column === x ? writeCell(cell.element) : '')))
    .map((texts) => texts.slice(0, texts.findLastIndex(Boolean) + 1));
  const header = (grid.headerRows > 0 && rows.shift()) || [];
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), header.length);
  if (width === 0) return '';
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const padded = (cells: string[]): string[] => Array.from({ length: width }, (_, x) => cells[x] ?? '');
  // A short row is valid, and padding each one to a freak row's width would multiply the table's size.
  const body = rows.filter((row) => row.length > 0).map((row) => (width > MAX_PADDED_WIDTH ? row : padded(row)));
  return [padded(header), new Array(width).fill('---'), ...body].map(line).join('\n');
}
