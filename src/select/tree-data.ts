import type { Attributes } from '../dom/attributes.js';
import { createCharacterData, createComment, createDocument, createElement, createText } from '../dom/create.js';
import { type DocumentInfo, documentInfo } from '../dom/document.js';
import { append } from '../dom/edit.js';
import { Flag } from '../dom/flags.js';
import type { Node } from '../dom/node.js';
import { DOCTYPE, type Namespace } from '../dom/node-type.js';
import { enableQueries } from './node-queries.js';

/** A text; the start of an element, in HTML unless it names a namespace; the end of one; a comment or a doctype. */
type Step = string | [tag: string, attributes: Attributes, namespace?: Namespace] | 0 | { tag: string; text: string };

/** A document as plain JSON. It is flat, so no depth of nesting can overflow a call stack. */
export interface TreeData extends DocumentInfo {
  steps: Step[];
}

/** A document as data for JSON or `postMessage`. Unlike its markup, this always gives the same tree back. */
export function treeToData(document: Node): TreeData {
  const steps: Step[] = [];
  const pending: (Node | 0)[] = document.children.reverse();
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (node === 0) steps.push(0);
    else if (node.tag === null) steps.push(node.text);
    else if (node.namespace === null) steps.push({ tag: node.tag, text: node.text });
    else {
      const { tag, attributes, namespace } = node;
      steps.push(namespace === 'html' ? [tag, attributes] : [tag, attributes, namespace]);
      pending.push(0);
      for (let child = (node.content ?? node).lastChild; child; child = child.previousSibling) pending.push(child);
    }
  }
  return { encoding: 'utf-8', quirks: false, ...documentInfo(document), steps };
}

/** The document that `treeToData` was given. */
export function treeFromData({ steps, ...info }: TreeData): Node {
  enableQueries();
  const open = [createDocument(info)];
  for (const step of steps) {
    const parent = open[open.length - 1];
    if (step === 0) open.pop();
    else if (typeof step === 'string') append(parent, createText(step));
    else if (Array.isArray(step)) {
      const element = createElement(...step);
      if (info.quirks) element.flags |= Flag.Quirks;
      append(parent, element);
      open.push(element.content ?? element);
    } else append(parent, step.tag === '#doctype' ? createCharacterData(DOCTYPE, step.text) : createComment(step.text));
  }
  return open[0];
}
