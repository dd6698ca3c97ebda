// Late `html`, `body` and `frameset` tags, which change elements that are already there.
import { putAttribute } from '../../dom/attributes.js';
import { unlink } from '../../dom/edit.js';
import type { Node } from '../../dom/node.js';
import { Tag } from '../../dom/tags.js';
import { countNodes } from '../../dom/walk.js';
import { insertElement } from '../insertion.js';
import { Mode } from '../mode.js';
import type { TreeBuilder } from '../tree-builder.js';

/** Gives `element` those attributes of a repeated start tag that it lacks. */
export function addAttributes(b: TreeBuilder, element: Node, tag: Node): void {
  if (b.stack.has(Tag.Template)) return;
  const { attributes } = element;
  const added = Object.entries(tag.attributes).filter(([name]) => !Object.hasOwn(attributes, name));
  for (const [name, value] of added) putAttribute(attributes, name, value);
  if (added.length > 0) b.lateChanges?.onAttributesAdded(element);
}

function openBody({ stack }: TreeBuilder): Node | null {
  return stack.size > 1 && stack.elements[1].type.id === Tag.Body ? stack.elements[1] : null;
}

export function startLateOuterTag(b: TreeBuilder, tag: Node): void {
  if (b.stack.has(Tag.Template)) return;
  const body = openBody(b);
  if (tag.type.id === Tag.Html) {
    b.sawHtmlTag = true;
    addAttributes(b, b.stack.elements[0], tag);
  } else if (body !== null && tag.type.id === Tag.Body) {
    b.sawBodyTag = true;
    b.framesetOk = false;
    addAttributes(b, body, tag);
  } else if (body !== null && b.framesetOk) {
    replaceBody(b, body, tag);
  }
}

function replaceBody(b: TreeBuilder, body: Node, frameset: Node): void {
  b.sawBodyTag = true;
  b.framesetOk = false;
  b.stack.popThrough(1);
  unlink(body);
  b.nodeCount -= countNodes(body);
  b.watch?.onBodyReplaced?.();
  b.lateChanges?.onBodyReplaced(body);
  insertElement(b, frameset);
  b.mode = Mode.InFrameset;
}
