// The modes from the start of the document to the start of its body.
// https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode
import { Flag } from '../../dom/flags.js';
import type { Node } from '../../dom/node.js';
import type { NodeType } from '../../dom/node-type.js';
import type { Span } from '../../dom/span.js';
import { Tag, Trait } from '../../dom/tags.js';
import { impliedElement, insertElement, insertText, takeLeadingWhitespace } from '../insertion.js';
import { Mode } from '../mode.js';
import type { TreeBuilder } from '../tree-builder.js';
import { closeTemplate, startHeadContent } from './head-content.js';
import { addAttributes } from './outer-elements.js';

/** What each of these modes does with a token that it has no rule for: supply what is missing, and go to the next. */
export function implyNext(b: TreeBuilder): void {
  switch (b.mode) {
    case Mode.Initial:
      b.elementFlags |= Flag.Quirks;
      b.mode = Mode.BeforeHtml;
      break;
    case Mode.BeforeHtml:
      openOuter(b, impliedElement(b, Tag.Html), Mode.BeforeHead);
      break;
    case Mode.BeforeHead:
      b.head = impliedElement(b, Tag.Head);
      insertElement(b, b.head);
      b.mode = Mode.InHead;
      break;
    case Mode.InHeadNoscript:
      b.stack.pop();
      b.mode = Mode.InHead;
      break;
    case Mode.InHead:
      b.stack.pop();
      b.mode = Mode.AfterHead;
      break;
    default:
      b.hasBody = true;
      openOuter(b, impliedElement(b, Tag.Body), Mode.InBody);
  }
}

function openOuter(b: TreeBuilder, element: Node, mode: Mode): void {
  if (b.lateChanges) element.flags |= Flag.Provisional;
  insertElement(b, element);
  b.mode = mode;
}

export function startTagBeforeBody(b: TreeBuilder, element: Node): void {
  if (takeStartTag(b, element)) return;
  implyNext(b);
  // A first tag with no doctype before it has just decided the mode.
  element.flags |= b.elementFlags;
  b.processStartTag(element);
}

function takeStartTag(b: TreeBuilder, element: Node): boolean {
  const { id, traits } = element.type;
  if (b.mode === Mode.Initial) return false;
  if (id === Tag.Html) {
    b.sawHtmlTag = true;
    if (b.mode === Mode.BeforeHtml) openOuter(b, element, Mode.BeforeHead);
    else addAttributes(b, b.stack.elements[0], element);
    return true;
  }
  if (b.mode === Mode.BeforeHtml) return false;
  if (id === Tag.Head) {
    b.sawHeadTag = true;
    if (b.mode !== Mode.BeforeHead) return true;
    b.head = element;
    insertElement(b, element);
    b.mode = Mode.InHead;
    return true;
  }
  switch (b.mode) {
    case Mode.InHead:
      if (id === Tag.Noscript && !b.scripting) {
        insertElement(b, element);
        b.mode = Mode.InHeadNoscript;
      } else if (id === Tag.Noscript || traits & Trait.HeadContent) {
        startHeadContent(b, element);
      } else {
        return false;
      }
      return true;
    case Mode.InHeadNoscript:
      if (!(traits & Trait.HeadContent)) return id === Tag.Noscript;
      if (id === Tag.Base || id === Tag.Script || id === Tag.Template || id === Tag.Title) return false;
      startHeadContent(b, element);
      return true;
    case Mode.AfterHead:
      return takeStartTagAfterHead(b, element);
    default:
      return false;
  }
}

function takeStartTagAfterHead(b: TreeBuilder, element: Node): boolean {
  const { id, traits } = element.type;
  if (id === Tag.Body || id === Tag.Frameset) {
    b.hasBody = b.sawBodyTag = true;
    b.framesetOk = false;
    if (id === Tag.Body) openOuter(b, element, Mode.InBody);
    else insertElement(b, element);
    b.mode = id === Tag.Body ? Mode.InBody : Mode.InFrameset;
    return true;
  }
  if (!(traits & Trait.HeadContent)) return false;
  const head = b.head as Node;
  b.stack.push(head);
  startHeadContent(b, element);
  b.stack.remove(head);
  return true;
}

export function endTagBeforeBody(b: TreeBuilder, type: NodeType): void {
  const { id } = type;
  const { mode } = b;
  if ((mode === Mode.InHead && id === Tag.Head) || (mode === Mode.InHeadNoscript && id === Tag.Noscript)) {
    implyNext(b);
  } else if (id === Tag.Template && (mode === Mode.InHead || mode === Mode.AfterHead)) {
    closeTemplate(b);
  } else if (
    mode === Mode.Initial ||
    id === Tag.Br ||
    (id === Tag.Head && mode < Mode.InHead) ||
    ((id === Tag.Body || id === Tag.Html) && mode !== Mode.InHeadNoscript)
  ) {
    implyNext(b);
    b.processEndTag(type);
  }
}

export function textBeforeBody(b: TreeBuilder, text: Span): void {
  if (!takeLeadingWhitespace(b, text, b.mode >= Mode.InHead ? insertText : undefined)) return;
  while (b.mode < Mode.InBody) implyNext(b);
  b.processText(text);
}
