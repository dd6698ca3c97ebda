// https://html.spec.whatwg.org/multipage/parsing.html#html-fragment-parsing-algorithm
import type { Node } from '../dom/node.js';
import { Tag } from '../dom/tags.js';
import { impliedElement, insertElement } from './insertion.js';
import { Mode } from './mode.js';
import { resetMode } from './modes/reset-mode.js';
import { contentOf } from './tokenizer.js';
import type { TreeBuilder } from './tree-builder.js';

/** Makes a new builder read its input as the content of `context`. Gives the element that will hold the result. */
export function startFragment(b: TreeBuilder, context: Node): Node {
  const { id } = context.type;
  const root = impliedElement(b, Tag.Html);
  b.context = context;
  // No start tag has been read, so no end tag can end the text.
  b.tokenizer.switchTo(contentOf(id, b.scripting), '');
  insertElement(b, root);
  if (id === Tag.Template) b.templateModes.push(Mode.InTemplate);
  if (id === Tag.Form) b.form = context;
  resetMode(b);
  return root;
}
