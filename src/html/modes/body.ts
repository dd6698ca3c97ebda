// End tags and text in the body. Where the standard generates implied end tags only to report an error, popping will do.
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody
import type { NodeType } from '../../dom/node-type.js';
import type { Span } from '../../dom/span.js';
import { Tag, Trait } from '../../dom/tags.js';
import { closeFormattingElement, closeOrdinaryElement } from '../adoption.js';
import { impliedElement, insertText, insertVoid, reopenFormatting } from '../insertion.js';
import { Mode } from '../mode.js';
import { dropNulls, hasVisibleText } from '../text-token.js';
import type { TreeBuilder } from '../tree-builder.js';
import { startInlineVoid } from './body-start-tags.js';
import { closeTemplate } from './head-content.js';

export function textInBody(b: TreeBuilder, text: Span): void {
  if (!dropNulls(text)) return;
  reopenFormatting(b);
  insertText(b, text);
  if (b.framesetOk && hasVisibleText(text)) b.framesetOk = false;
}

// biome-ignore format: the standard's groups of tags, a group to a line or two
export function endTagInBody(b: TreeBuilder, type: NodeType): void {
  const { stack } = b;
  const { id } = type;
  switch (id) {
    case Tag.Address: case Tag.Article: case Tag.Aside: case Tag.Blockquote: case Tag.Button: case Tag.Center:
    case Tag.Dd: case Tag.Details: case Tag.Dialog: case Tag.Dir: case Tag.Div: case Tag.Dl: case Tag.Dt:
    case Tag.Fieldset: case Tag.Figcaption: case Tag.Figure: case Tag.Footer: case Tag.Header: case Tag.Hgroup:
    case Tag.Listing: case Tag.Main: case Tag.Menu: case Tag.Nav: case Tag.Ol: case Tag.Pre: case Tag.Search:
    case Tag.Section: case Tag.Select: case Tag.Summary: case Tag.Ul:
      if (stack.current.type === type || stack.hasInScope(id)) stack.popUntilClosed(id);
      break;
    case Tag.A: case Tag.B: case Tag.Big: case Tag.Code: case Tag.Em: case Tag.Font: case Tag.I: case Tag.Nobr:
    case Tag.S: case Tag.Small: case Tag.Strike: case Tag.Strong: case Tag.Tt: case Tag.U:
      closeFormattingElement(b, type);
      break;
    case Tag.P:
      if (stack.hasInButtonScope(id)) stack.popUntilClosed(id);
      else insertVoid(b, impliedElement(b, id));
      break;
    case Tag.Li:
      if (stack.hasInListItemScope(id)) stack.popUntilClosed(id);
      break;
    case Tag.H1: case Tag.H2: case Tag.H3: case Tag.H4: case Tag.H5: case Tag.H6:
      closeHeading(b);
      break;
    case Tag.Applet: case Tag.Marquee: case Tag.Object:
      if (!stack.hasInScope(id)) break;
      stack.popUntilClosed(id);
      b.formatting.clearToLastMarker();
      break;
    case Tag.Body: case Tag.Html:
      if (stack.hasInScope(Tag.Body)) b.mode = id === Tag.Body || b.context ? Mode.AfterBody : Mode.AfterAfterBody;
      break;
    case Tag.Form:
      closeForm(b);
      break;
    case Tag.Template:
      closeTemplate(b);
      break;
    case Tag.Br:
      startInlineVoid(b, impliedElement(b, id));
      break;
    default:
      closeOrdinaryElement(b, type);
  }
}

function closeHeading({ stack }: TreeBuilder): void {
  const depth = stack.depthOfTrait(Trait.Heading);
  if (stack.isInScope(depth)) stack.popThrough(depth);
}

function closeForm(b: TreeBuilder): void {
  const { stack, form } = b;
  if (stack.has(Tag.Template)) {
    if (stack.hasInScope(Tag.Form)) stack.popUntilClosed(Tag.Form);
    return;
  }
  b.form = null;
  if (form === null || !stack.isInScope(form.depth)) return;
  stack.generateImpliedEndTags();
  stack.remove(form);
}
