// https://html.spec.whatwg.org/multipage/tables.html#forming-a-table
import type { Node } from '../../dom/node.js';

const MAX_COLSPAN = 1000;

/** How many slots the spans of one page's tables may add. A few bytes of `colspan` and `rowspan` can ask for billions. */
export const MAX_SPANNED_SLOTS = 2_000_000;

/** A table laid out in slots. A cell that spans several is the same object in each, and a hole is undefined. */
export interface Grid {
  rows: (Cell | undefined)[][];
  /** How many rows at the top are in `thead`, or have nothing but `th` cells. */
  headerRows: number;
}

/** A cell, and the slot of its top left corner. */
export interface Cell {
  element: Node;
  row: number;
  column: number;
}

/** The slots that spans may still add. */
export interface SpanBudget {
  slots: number;
}

/** The rows of each group: heads first and feet last, as they are shown. */
function rowGroups(table: Node, isLeftOut: (element: Node) => boolean): Node[][] {
  const childrenOf = (parent: Node): Node[] => parent.children.filter((child) => child.isElement && !isLeftOut(child));
  const rowsOf = (parent: Node): Node[] => childrenOf(parent).filter((child) => child.tag === 'tr');
  const groupsOf = (tag: string): Node[][] =>
    childrenOf(table).flatMap((child) => (child.tag === tag ? [rowsOf(child)] : []));
  return [...groupsOf('thead'), rowsOf(table), ...groupsOf('tbody'), ...groupsOf('tfoot')];
}

function spanOf(cell: Node, attribute: string): number {
  const span = Number.parseInt(cell.getAttribute(attribute, '1'), 10);
  return span >= 0 ? span : 1;
}

function isHeaderRow(row: Node): boolean {
  if (row.parent?.tag === 'thead') return true;
  const cells = row.children.filter((child) => child.tag === 'td' || child.tag === 'th');
  // The corner above a column of row headers is often an empty `td`.
  return cells.at(-1)?.tag === 'th' && cells.every((cell) => cell.tag === 'th' || cell.firstChild === null);
}

/** Lays a table out, or gives null if its spans go past the budget. */
export function layOutTable(table: Node, budget: SpanBudget, isLeftOut = (_element: Node) => false): Grid | null {
  const grid: Grid = { rows: [], headerRows: 0 };
  const { rows } = grid;
  for (const group of rowGroups(table, isLeftOut)) {
    let row = rows.length;
    for (const _ of group) rows.push([]);
    for (const tr of group) {
      if (grid.headerRows === row && isHeaderRow(tr)) grid.headerRows++;
      let column = 0;
      for (let element = tr.firstChild; element !== null; element = element.nextSibling) {
        if ((element.tag !== 'td' && element.tag !== 'th') || isLeftOut(element)) continue;
        while (rows[row][column] !== undefined) column++;
        const cell = { element, row, column };
        const right = column + Math.min(spanOf(element, 'colspan') || 1, MAX_COLSPAN);
        // A span ends with its row group, and a span of 0 reaches that end.
        const bottom = Math.min(row + (spanOf(element, 'rowspan') || Infinity), rows.length);
        budget.slots++;
        for (let y = row; y < bottom; y++) {
          const slots = rows[y];
          budget.slots -= right - Math.min(column, slots.length);
          if (budget.slots < 0) return null;
          while (slots.length < column) slots.push(undefined);
          for (let x = column; x < right; x++) slots[x] ??= cell;
        }
        column = right;
      }
      row++;
    }
  }
  return grid;
}
