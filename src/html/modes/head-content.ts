// The tags that follow the rules of the head wherever they appear.
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inhead
import { Flag } from '../../dom/flags.js';
import type { Node } from '../../dom/node.js';
import { Tag } from '../../dom/tags.js';
import { insertElement, insertTextElement, insertVoid } from '../insertion.js';
import { Mode } from '../mode.js';
import type { TreeBuilder } from '../tree-builder.js';
import { resetMode } from './reset-mode.js';

export function startHeadContent(b: TreeBuilder, element: Node): void {
  switch (element.type.id) {
    case Tag.Noscript:
      element.flags |= Flag.Unparsed;
      insertTextElement(b, element);
      break;
    case Tag.Noframes:
    case Tag.Script:
    case Tag.Style:
    case Tag.Title:
      insertTextElement(b, element);
      break;
    case Tag.Template:
      insertElement(b, element);
      b.formatting.pushMarker();
      b.framesetOk = false;
      b.mode = Mode.InTemplate;
      b.templateModes.push(Mode.InTemplate);
      break;
    case Tag.Base:
      if (!b.stack.has(Tag.Template)) b.baseHref ??= element.getAttribute('href');
      insertVoid(b, element);
      break;
    default:
      insertVoid(b, element);
  }
}

export function closeTemplate(b: TreeBuilder): void {
  if (!b.stack.has(Tag.Template)) return;
  b.stack.popUntilClosed(Tag.Template);
  b.formatting.clearToLastMarker();
  b.templateModes.pop();
  if (b.droppedTemplate !== null && b.droppedTemplate.depth < 0) {
    b.droppedTemplate = null;
    b.keepsTree = true;
  }
  resetMode(b);
}
