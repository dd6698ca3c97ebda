// The modes after the body, and those of framesets.
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-afterbody
import type { Node } from '../../dom/node.js';
import type { NodeType } from '../../dom/node-type.js';
import type { Span } from '../../dom/span.js';
import { Tag } from '../../dom/tags.js';
import { insertElement, insertText, insertVoid, takeLeadingWhitespace } from '../insertion.js';
import { Mode } from '../mode.js';
import { keepOnlyWhitespace } from '../text-token.js';
import type { TreeBuilder } from '../tree-builder.js';
import { endTagInBody, textInBody } from './body.js';
import { startTagInBody } from './body-start-tags.js';

export function startTagAfterBody(b: TreeBuilder, element: Node): void {
  if (element.type.id !== Tag.Html) b.mode = Mode.InBody;
  startTagInBody(b, element);
}

export function endTagAfterBody(b: TreeBuilder, type: NodeType): void {
  if (type.id === Tag.Html && b.mode === Mode.AfterBody) {
    if (b.context === null) b.mode = Mode.AfterAfterBody;
  } else {
    b.mode = Mode.InBody;
    endTagInBody(b, type);
  }
}

export function textAfterBody(b: TreeBuilder, text: Span): void {
  if (!takeLeadingWhitespace(b, text, textInBody)) return;
  b.mode = Mode.InBody;
  textInBody(b, text);
}

export function startTagWithFrames(b: TreeBuilder, element: Node): void {
  const { id } = element.type;
  if (id === Tag.Html || id === Tag.Noframes) startTagInBody(b, element);
  else if (b.mode === Mode.InFrameset && id === Tag.Frameset) insertElement(b, element);
  else if (b.mode === Mode.InFrameset && id === Tag.Frame) insertVoid(b, element);
}

export function endTagWithFrames(b: TreeBuilder, { id }: NodeType): void {
  const { stack } = b;
  if (b.mode === Mode.AfterFrameset && id === Tag.Html) b.mode = Mode.AfterAfterFrameset;
  if (b.mode !== Mode.InFrameset || id !== Tag.Frameset || stack.size === 1) return;
  stack.pop();
  if (b.context === null && stack.current.type.id !== Tag.Frameset) b.mode = Mode.AfterFrameset;
}

export function textWithFrames(b: TreeBuilder, text: Span): void {
  if (keepOnlyWhitespace(text)) (b.mode === Mode.AfterAfterFrameset ? textInBody : insertText)(b, text);
}
