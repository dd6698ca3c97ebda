// Which rules each insertion mode applies to each kind of token.
import type { Node } from '../../dom/node.js';
import type { NodeType } from '../../dom/node-type.js';
import type { Span } from '../../dom/span.js';
import { Tag } from '../../dom/tags.js';
import { insertText } from '../insertion.js';
import { Mode } from '../mode.js';
import type { TreeBuilder } from '../tree-builder.js';
import {
  endTagAfterBody,
  endTagWithFrames,
  startTagAfterBody,
  startTagWithFrames,
  textAfterBody,
  textWithFrames,
} from './after-body.js';
import { endTagBeforeBody, implyNext, startTagBeforeBody, textBeforeBody } from './before-body.js';
import { endTagInBody, textInBody } from './body.js';
import { startTagInBody } from './body-start-tags.js';
import { closeTemplate } from './head-content.js';
import { collectTableText, endTagInTable, finishTableText, startTagInTable, textInTable } from './table.js';
import {
  endTagInCaption,
  endTagInCell,
  endTagInColumnGroup,
  endTagInRow,
  endTagInTableBody,
  startTagInCaption,
  startTagInCell,
  startTagInColumnGroup,
  startTagInRow,
  startTagInTableBody,
  textInColumnGroup,
} from './table-parts.js';
import { startTagInTemplate } from './template.js';

interface Rules {
  startTag(b: TreeBuilder, element: Node): void;
  endTag(b: TreeBuilder, type: NodeType): void;
  text(b: TreeBuilder, text: Span): void;
}

function rules(startTag: Rules['startTag'], endTag: Rules['endTag'], text: Rules['text']): Rules {
  return { startTag, endTag, text };
}

function endText(b: TreeBuilder): void {
  b.stack.pop();
  b.mode = b.originalMode;
}

function startTagAfterTableText(b: TreeBuilder, element: Node): void {
  finishTableText(b);
  b.processStartTag(element);
}

function endTagAfterTableText(b: TreeBuilder, type: NodeType): void {
  finishTableText(b);
  b.processEndTag(type);
}

function endTagInTemplate(b: TreeBuilder, type: NodeType): void {
  if (type.id === Tag.Template) closeTemplate(b);
}

const BEFORE_BODY = rules(startTagBeforeBody, endTagBeforeBody, textBeforeBody);
const AFTER_BODY = rules(startTagAfterBody, endTagAfterBody, textAfterBody);
const WITH_FRAMES = rules(startTagWithFrames, endTagWithFrames, textWithFrames);

export const RULES: Record<Mode, Rules> = {
  [Mode.Initial]: BEFORE_BODY,
  [Mode.BeforeHtml]: BEFORE_BODY,
  [Mode.BeforeHead]: BEFORE_BODY,
  [Mode.InHead]: BEFORE_BODY,
  [Mode.InHeadNoscript]: BEFORE_BODY,
  [Mode.AfterHead]: BEFORE_BODY,
  [Mode.InBody]: rules(startTagInBody, endTagInBody, textInBody),
  // The tokenizer gives no start tag here.
  [Mode.Text]: rules(startTagInBody, endText, insertText),
  [Mode.InTable]: rules(startTagInTable, endTagInTable, textInTable),
  [Mode.InTableText]: rules(startTagAfterTableText, endTagAfterTableText, collectTableText),
  [Mode.InCaption]: rules(startTagInCaption, endTagInCaption, textInBody),
  [Mode.InColumnGroup]: rules(startTagInColumnGroup, endTagInColumnGroup, textInColumnGroup),
  [Mode.InTableBody]: rules(startTagInTableBody, endTagInTableBody, textInTable),
  [Mode.InRow]: rules(startTagInRow, endTagInRow, textInTable),
  [Mode.InCell]: rules(startTagInCell, endTagInCell, textInBody),
  [Mode.InTemplate]: rules(startTagInTemplate, endTagInTemplate, textInBody),
  [Mode.AfterBody]: AFTER_BODY,
  [Mode.InFrameset]: WITH_FRAMES,
  [Mode.AfterFrameset]: WITH_FRAMES,
  [Mode.AfterAfterBody]: AFTER_BODY,
  [Mode.AfterAfterFrameset]: WITH_FRAMES,
};

/** What the modes do at the end of the input, all told: close what is open, and supply a head and a body. */
export function endOfInput(b: TreeBuilder): void {
  if (b.mode === Mode.InTableText) finishTableText(b);
  if (b.mode === Mode.Text) endText(b);
  while (b.stack.has(Tag.Template)) closeTemplate(b);
  while (b.mode < Mode.InBody) implyNext(b);
  b.stack.popThrough(0);
}
