// "In table" and "in table text". https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intable
import type { Node } from '../../dom/node.js';
import type { NodeType } from '../../dom/node-type.js';
import type { Span } from '../../dom/span.js';
import { Tag, Trait } from '../../dom/tags.js';
import { impliedElement, insertElement, insertText, insertVoid } from '../insertion.js';
import { Mode } from '../mode.js';
import { dropNulls, hasVisibleText } from '../text-token.js';
import type { TreeBuilder } from '../tree-builder.js';
import { endTagInBody, textInBody } from './body.js';
import { isHiddenInput, startTagInBody } from './body-start-tags.js';
import { startHeadContent } from './head-content.js';
import { resetMode } from './reset-mode.js';

/** White space that runs on for longer stays in the table, whatever follows it. */
const MOST_WAITING_BYTES = 1024 * 1024;

export function isSection(id: Tag): boolean {
  return id === Tag.Tbody || id === Tag.Thead || id === Tag.Tfoot;
}

export function isCell(id: Tag): boolean {
  return id === Tag.Td || id === Tag.Th;
}

/** Whether a tag belongs inside a table, and so cannot be part of a cell's or a caption's content. */
export function isTableStructure(id: Tag): boolean {
  return isCell(id) || id === Tag.Tr || isSection(id) || id === Tag.Caption || id === Tag.Col || id === Tag.Colgroup;
}

/** "Clear the stack back to a table context", or to that of a section or row: whichever is innermost. */
export function clearToTablePart({ stack }: TreeBuilder): void {
  while (!(stack.current.type.traits & Trait.SetsMode)) stack.pop();
}

export function startTagInTable(b: TreeBuilder, element: Node): void {
  const { id } = element.type;
  if (isTableStructure(id)) {
    startTableChild(b, element);
  } else if (id === Tag.Table) {
    if (closeTable(b)) b.processStartTag(element);
  } else if (id === Tag.Style || id === Tag.Script || id === Tag.Template) {
    startHeadContent(b, element);
  } else if (id === Tag.Input && isHiddenInput(element)) {
    insertVoid(b, element);
  } else if (id === Tag.Form) {
    if (b.form !== null || b.stack.has(Tag.Template)) return;
    insertVoid(b, element);
    b.form = element;
  } else {
    b.isFostering = true;
    startTagInBody(b, element);
    b.isFostering = false;
  }
}

function startTableChild(b: TreeBuilder, element: Node): void {
  const { id } = element.type;
  clearToTablePart(b);
  const implied = id === Tag.Col ? Tag.Colgroup : id === Tag.Tr || isCell(id) ? Tag.Tbody : null;
  insertElement(b, implied === null ? element : impliedElement(b, implied));
  if (id === Tag.Caption) b.formatting.pushMarker();
  b.mode =
    id === Tag.Caption ? Mode.InCaption : id === Tag.Col || id === Tag.Colgroup ? Mode.InColumnGroup : Mode.InTableBody;
  if (implied !== null) b.processStartTag(element);
}

function closeTable(b: TreeBuilder): boolean {
  if (!b.stack.hasInTableScope(Tag.Table)) return false;
  b.stack.popUntilClosed(Tag.Table);
  resetMode(b);
  return true;
}

export function endTagInTable(b: TreeBuilder, type: NodeType): void {
  const { id } = type;
  if (id === Tag.Table) {
    closeTable(b);
  } else if (!isTableStructure(id) && id !== Tag.Body && id !== Tag.Html) {
    b.isFostering = true;
    endTagInBody(b, type);
    b.isFostering = false;
  }
}

export function textInTable(b: TreeBuilder, text: Span): void {
  const { id, traits } = b.stack.current.type;
  if (!(traits & Trait.TablePart) && id !== Tag.Template) {
    fosterText(b, text);
    return;
  }
  b.originalMode = b.mode;
  b.mode = Mode.InTableText;
  b.tableWhitespace = [];
  b.tableWhitespaceBytes = 0;
  collectTableText(b, text);
}

/** White space stays in the table only if the whole run of text is white space, so it waits for the run's end. */
export function collectTableText(b: TreeBuilder, text: Span): void {
  if (!dropNulls(text)) return;
  const waiting = b.tableWhitespace;
  if (waiting === null || hasVisibleText(text)) {
    b.tableWhitespace = null;
    for (const whitespace of waiting ?? []) fosterText(b, whitespace);
    fosterText(b, text);
  } else if (b.keepsTree) {
    const last = waiting.at(-1);
    if (last?.bytes === text.bytes && last.end === text.start) last.end = text.end;
    else waiting.push({ bytes: text.bytes, start: text.start, end: text.end, decode: text.decode });
    b.tableWhitespaceBytes += text.end - text.start;
    if (b.tableWhitespaceBytes > MOST_WAITING_BYTES) finishTableText(b);
  }
}

export function finishTableText(b: TreeBuilder): void {
  for (const whitespace of b.tableWhitespace ?? []) insertText(b, whitespace);
  b.tableWhitespace = null;
  b.mode = b.originalMode;
}

function fosterText(b: TreeBuilder, text: Span): void {
  b.isFostering = true;
  textInBody(b, text);
  b.isFostering = false;
}
