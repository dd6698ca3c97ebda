// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody
import { asciiLower } from '../../dom/ascii.js';
import { Flag } from '../../dom/flags.js';
import type { Node } from '../../dom/node.js';
import { knownType } from '../../dom/node-type.js';
import { Tag, Trait } from '../../dom/tags.js';
import { closeFormattingElement } from '../adoption.js';
import { insertElement, insertTextElement, insertVoid, reopenFormatting } from '../insertion.js';
import { Mode } from '../mode.js';
import { SelectedContent } from '../selected-content.js';
import { Content } from '../tokenizer.js';
import type { TreeBuilder } from '../tree-builder.js';
import { insertForeignElement } from './foreign.js';
import { startHeadContent } from './head-content.js';
import { startLateOuterTag } from './outer-elements.js';

// biome-ignore format: the standard's groups of tags, a group to a line or two
export function startTagInBody(b: TreeBuilder, element: Node): void {
  switch (element.type.id) {
    case Tag.Address: case Tag.Article: case Tag.Aside: case Tag.Blockquote: case Tag.Center: case Tag.Details:
    case Tag.Dialog: case Tag.Dir: case Tag.Div: case Tag.Dl: case Tag.Fieldset: case Tag.Figcaption: case Tag.Figure:
    case Tag.Footer: case Tag.Header: case Tag.Hgroup: case Tag.Main: case Tag.Menu: case Tag.Nav: case Tag.Ol:
    case Tag.P: case Tag.Search: case Tag.Section: case Tag.Summary: case Tag.Ul:
      startBlock(b, element); break;
    case Tag.H1: case Tag.H2: case Tag.H3: case Tag.H4: case Tag.H5: case Tag.H6:
      startHeading(b, element); break;
    case Tag.Li: case Tag.Dd: case Tag.Dt:
      startItem(b, element); break;
    case Tag.A:
      startAnchor(b, element); break;
    case Tag.B: case Tag.Big: case Tag.Code: case Tag.Em: case Tag.Font: case Tag.I: case Tag.S: case Tag.Small:
    case Tag.Strike: case Tag.Strong: case Tag.Tt: case Tag.U:
      startFormatting(b, element); break;
    case Tag.Area: case Tag.Br: case Tag.Embed: case Tag.Img: case Tag.Keygen: case Tag.Wbr:
      startInlineVoid(b, element); break;
    case Tag.Param: case Tag.Source: case Tag.Track:
      insertVoid(b, element); break;
    case Tag.Base: case Tag.Basefont: case Tag.Bgsound: case Tag.Link: case Tag.Meta: case Tag.Noframes:
    case Tag.Script: case Tag.Style: case Tag.Template: case Tag.Title:
      startHeadContent(b, element); break;
    case Tag.Html: case Tag.Body: case Tag.Frameset:
      startLateOuterTag(b, element); break;
    case Tag.Caption: case Tag.Col: case Tag.Colgroup: case Tag.Frame: case Tag.Head: case Tag.Tbody: case Tag.Td:
    case Tag.Tfoot: case Tag.Th: case Tag.Thead: case Tag.Tr:
      break;
    case Tag.Select: case Tag.Input: case Tag.Option: case Tag.Optgroup: case Tag.Hr:
      startSelectPart(b, element); break;
    case Tag.Textarea: case Tag.Xmp: case Tag.Iframe: case Tag.Noembed: case Tag.Plaintext:
      startTextElement(b, element); break;
    case Tag.Applet: case Tag.Button: case Tag.Form: case Tag.Image: case Tag.Listing: case Tag.Marquee: case Tag.Math:
    case Tag.Nobr: case Tag.Noscript: case Tag.Object: case Tag.Pre: case Tag.Rb: case Tag.Rp: case Tag.Rt:
    case Tag.Rtc: case Tag.Selectedcontent: case Tag.Svg: case Tag.Table:
      startOneOfAKind(b, element); break;
    default:
      startInline(b, element);
  }
}

function closeParagraph({ stack }: TreeBuilder): void {
  if (stack.hasInButtonScope(Tag.P)) stack.popUntilClosed(Tag.P);
}

export function isHiddenInput(element: Node): boolean {
  return asciiLower(element.getAttribute('type', '')) === 'hidden';
}

function startInline(b: TreeBuilder, element: Node): void {
  reopenFormatting(b);
  insertElement(b, element);
}

function startBlock(b: TreeBuilder, element: Node): void {
  closeParagraph(b);
  insertElement(b, element);
}

function startHeading(b: TreeBuilder, element: Node): void {
  closeParagraph(b);
  if (b.stack.current.type.traits & Trait.Heading) b.stack.pop();
  insertElement(b, element);
}

function startItem(b: TreeBuilder, element: Node): void {
  const { stack } = b;
  b.framesetOk = false;
  const depth = stack.depthOfTrait(Trait.ItemBoundary);
  const { id } = stack.elements[depth].type;
  if (element.type.id === Tag.Li ? id === Tag.Li : id === Tag.Dd || id === Tag.Dt) stack.popThrough(depth);
  startBlock(b, element);
}

function startFormatting(b: TreeBuilder, element: Node): void {
  startInline(b, element);
  b.formatting.push(element);
}

function startAnchor(b: TreeBuilder, element: Node): void {
  const { formatting } = b;
  const index = formatting.lastIndexOf(Tag.A);
  if (index >= 0) {
    const unclosed = formatting.elementAt(index);
    closeFormattingElement(b, element.type);
    if (unclosed.flags & Flag.Active) formatting.removeAt(formatting.indexOf(unclosed));
    if (unclosed.depth >= 0) b.stack.remove(unclosed);
  }
  startFormatting(b, element);
}

export function startInlineVoid(b: TreeBuilder, element: Node): void {
  reopenFormatting(b);
  insertVoid(b, element);
  b.framesetOk = false;
}

/** The tags whose meaning changes inside a select. */
function startSelectPart(b: TreeBuilder, element: Node): void {
  const { stack } = b;
  const { id } = element.type;
  if (id === Tag.Hr) closeParagraph(b);
  const isInSelect = stack.hasInScope(Tag.Select);
  if (id === Tag.Hr) {
    if (isInSelect) stack.generateImpliedEndTags();
    insertVoid(b, element);
    b.framesetOk = false;
  } else if (id === Tag.Option || id === Tag.Optgroup) {
    if (isInSelect) stack.generateImpliedEndTags(id === Tag.Option ? Tag.Optgroup : Tag.Other);
    else if (stack.current.type.id === Tag.Option) stack.pop();
    startInline(b, element);
  } else if (b.context?.type.id !== Tag.Select) {
    if (isInSelect) stack.popUntilClosed(Tag.Select);
    if (id === Tag.Input) {
      reopenFormatting(b);
      insertVoid(b, element);
      b.framesetOk &&= isHiddenInput(element);
    } else if (!isInSelect) {
      startInline(b, element);
      b.framesetOk = false;
    }
  }
}

function startTextElement(b: TreeBuilder, element: Node): void {
  const { id } = element.type;
  if (id === Tag.Plaintext) {
    startBlock(b, element);
    b.tokenizer.switchTo(Content.Plaintext, '');
    return;
  }
  if (id === Tag.Xmp) {
    closeParagraph(b);
    reopenFormatting(b);
  }
  if (id !== Tag.Noembed) b.framesetOk = false;
  b.skipsNewline = id === Tag.Textarea;
  insertTextElement(b, element);
}

function startOneOfAKind(b: TreeBuilder, element: Node): void {
  const { stack } = b;
  const { id } = element.type;
  switch (id) {
    case Tag.Pre:
    case Tag.Listing:
      startBlock(b, element);
      b.skipsNewline = true;
      b.framesetOk = false;
      break;
    case Tag.Form:
      if (b.form !== null && !stack.has(Tag.Template)) break;
      startBlock(b, element);
      if (!stack.has(Tag.Template)) b.form = element;
      break;
    case Tag.Button:
      if (stack.hasInScope(Tag.Button)) stack.popUntilClosed(Tag.Button);
      startInline(b, element);
      b.framesetOk = false;
      break;
    case Tag.Nobr:
      reopenFormatting(b);
      if (stack.hasInScope(Tag.Nobr)) closeFormattingElement(b, element.type);
      startFormatting(b, element);
      break;
    case Tag.Table:
      if (!b.quirks) closeParagraph(b);
      insertElement(b, element);
      b.framesetOk = false;
      b.mode = Mode.InTable;
      break;
    case Tag.Image:
      element.type = knownType(Tag.Img);
      startInlineVoid(b, element);
      break;
    case Tag.Noscript:
      if (b.scripting) startHeadContent(b, element);
      else startInline(b, element);
      break;
    case Tag.Math:
    case Tag.Svg:
      reopenFormatting(b);
      insertForeignElement(b, element, id === Tag.Svg ? 'svg' : 'math');
      break;
    case Tag.Selectedcontent:
      startInline(b, element);
      b.selectedContent ??= new SelectedContent(b);
      b.selectedContent.add(element);
      break;
    case Tag.Applet:
    case Tag.Marquee:
    case Tag.Object:
      startInline(b, element);
      b.formatting.pushMarker();
      b.framesetOk = false;
      break;
    default:
      // What remains are the annotations of a ruby.
      if (stack.hasInScope(Tag.Ruby))
        stack.generateImpliedEndTags(id === Tag.Rp || id === Tag.Rt ? Tag.Rtc : Tag.Other);
      insertElement(b, element);
  }
}
