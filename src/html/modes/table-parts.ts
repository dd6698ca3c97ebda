// The modes inside a caption, column group, section, row and cell.
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incaption
import type { Node } from '../../dom/node.js';
import type { NodeType } from '../../dom/node-type.js';
import type { Span } from '../../dom/span.js';
import { Tag, Trait } from '../../dom/tags.js';
import { impliedElement, insertElement, insertText, insertVoid, takeLeadingWhitespace } from '../insertion.js';
import { Mode } from '../mode.js';
import { keepOnlyWhitespace } from '../text-token.js';
import type { TreeBuilder } from '../tree-builder.js';
import { endTagInBody } from './body.js';
import { startTagInBody } from './body-start-tags.js';
import { closeTemplate } from './head-content.js';
import { clearToTablePart, endTagInTable, isCell, isSection, isTableStructure, startTagInTable } from './table.js';

/**
 * Closes the part that the current mode is named for, and goes to the mode of its parent. In a fragment or a template
 * the part may have no element, and then nothing happens.
 */
function closePart(b: TreeBuilder, parentMode: Mode): boolean {
  const { stack } = b;
  const depth = stack.depthOfTrait(Trait.SetsMode);
  const { id } = stack.elements[depth].type;
  if (!isTableStructure(id)) return false;
  stack.popThrough(depth);
  if (id === Tag.Caption || isCell(id)) b.formatting.clearToLastMarker();
  b.mode = parentMode;
  return true;
}

export function startTagInCaption(b: TreeBuilder, element: Node): void {
  if (!isTableStructure(element.type.id)) startTagInBody(b, element);
  else if (closePart(b, Mode.InTable)) b.processStartTag(element);
}

export function endTagInCaption(b: TreeBuilder, type: NodeType): void {
  const { id } = type;
  if (id === Tag.Caption || id === Tag.Table) {
    if (closePart(b, Mode.InTable) && id === Tag.Table) b.processEndTag(type);
  } else if (!isTableStructure(id) && id !== Tag.Body && id !== Tag.Html) {
    endTagInBody(b, type);
  }
}

export function startTagInColumnGroup(b: TreeBuilder, element: Node): void {
  const { id } = element.type;
  if (id === Tag.Col) insertVoid(b, element);
  else if (id === Tag.Html || id === Tag.Template) startTagInBody(b, element);
  else if (closePart(b, Mode.InTable)) b.processStartTag(element);
}

export function endTagInColumnGroup(b: TreeBuilder, type: NodeType): void {
  const { id } = type;
  if (id === Tag.Template) closeTemplate(b);
  else if (id !== Tag.Col && closePart(b, Mode.InTable) && id !== Tag.Colgroup) b.processEndTag(type);
}

export function textInColumnGroup(b: TreeBuilder, text: Span): void {
  if (!takeLeadingWhitespace(b, text, insertText)) return;
  if (closePart(b, Mode.InTable)) b.processText(text);
  else if (keepOnlyWhitespace(text)) insertText(b, text);
}

export function startTagInTableBody(b: TreeBuilder, element: Node): void {
  const { id } = element.type;
  if (id === Tag.Tr || isCell(id)) {
    clearToTablePart(b);
    insertElement(b, id === Tag.Tr ? element : impliedElement(b, Tag.Tr));
    b.mode = Mode.InRow;
    if (id !== Tag.Tr) startTagInRow(b, element);
  } else if (!isTableStructure(id)) {
    startTagInTable(b, element);
  } else if (closePart(b, Mode.InTable)) {
    b.processStartTag(element);
  }
}

export function endTagInTableBody(b: TreeBuilder, type: NodeType): void {
  const { id } = type;
  if (isSection(id)) {
    if (b.stack.hasInTableScope(id)) closePart(b, Mode.InTable);
  } else if (id !== Tag.Table || closePart(b, Mode.InTable)) {
    endTagInTable(b, type);
  }
}

export function startTagInRow(b: TreeBuilder, element: Node): void {
  const { id } = element.type;
  if (isCell(id)) {
    clearToTablePart(b);
    insertElement(b, element);
    b.mode = Mode.InCell;
    b.formatting.pushMarker();
  } else if (!isTableStructure(id)) {
    startTagInTable(b, element);
  } else if (closePart(b, Mode.InTableBody)) {
    b.processStartTag(element);
  }
}

export function endTagInRow(b: TreeBuilder, type: NodeType): void {
  const { id } = type;
  if (id === Tag.Tr) {
    closePart(b, Mode.InTableBody);
  } else if (id !== Tag.Table && !isSection(id)) {
    endTagInTable(b, type);
  } else if ((id === Tag.Table || b.stack.hasInTableScope(id)) && closePart(b, Mode.InTableBody)) {
    b.processEndTag(type);
  }
}

export function startTagInCell(b: TreeBuilder, element: Node): void {
  if (!isTableStructure(element.type.id)) startTagInBody(b, element);
  else if (closePart(b, Mode.InRow)) b.processStartTag(element);
}

export function endTagInCell(b: TreeBuilder, type: NodeType): void {
  const { id } = type;
  if (isCell(id) || id === Tag.Table || id === Tag.Tr || isSection(id)) {
    if (b.stack.hasInTableScope(id) && closePart(b, Mode.InRow) && !isCell(id)) b.processEndTag(type);
  } else if (!isTableStructure(id) && id !== Tag.Body && id !== Tag.Html) {
    endTagInBody(b, type);
  }
}
