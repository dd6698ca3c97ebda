import { createText } from '../../dom/create.js';
import type { Node } from '../../dom/node.js';
import { nextInTree } from '../../dom/walk.js';
import type { Selector } from '../../select/selector.js';
import { readableLine } from '../readable-text.js';
import type { FieldPlan } from './plan.js';

const LINKING_TAGS = /^(?:a|area|link|img|iframe|script|embed)$/;

const ifPresent = (element: Node, name: string): string | undefined => (element.getAttribute(name) ? name : undefined);

/** The attribute that holds an element's value when the field names none, as `datetime` does for a date. */
export function impliedAttribute({ type, pattern }: FieldPlan, element: Node): string | undefined {
  const tag = element.namespace === 'html' ? element.tag : null;
  if (type === 'html' || type === 'exists') return undefined;
  if (tag === 'meta') return 'content';
  if (tag === 'input' && type !== 'boolean') return 'value';
  if (type === 'text') return undefined;
  if (type === 'url') {
    const present = ifPresent(element, 'href') ?? ifPresent(element, 'src') ?? ifPresent(element, 'url');
    return present ?? (LINKING_TAGS.test(tag ?? '') ? 'href' : undefined);
  }
  // A pattern is written for the text that its author sees.
  if (pattern || tag === null) return undefined;
  if (type === 'date' || type === 'datetime') return ifPresent(element, 'content') ?? ifPresent(element, 'datetime');
  return ifPresent(element, tag === 'data' || tag === 'meter' || tag === 'progress' ? 'value' : 'content');
}

function copyWithout(element: Node, omit: Selector | undefined): Node {
  const copy = element.clone();
  for (const node of omit?.findAllIn(copy) ?? []) node.remove();
  return copy;
}

export function innerHtmlOf(element: Node, omit: Selector | undefined): string {
  return (omit ? copyWithout(element, omit) : element).innerHtml();
}

/** A script's text is its source. Any other element's is what a reader sees. */
export function textOf(element: Node, omit: Selector | undefined): string {
  return element.tag === 'script' && element.namespace === 'html' ? element.getText() : readableLine(element, omit);
}

/** An invisible separator that marks where raised text starts. */
const RAISED = '\u2063';

/** The text of a number, in which raised digits stay apart: `19<sup>99</sup>` is 19.99, and never 1999. */
export function numberTextOf(element: Node, omit: Selector | undefined): string {
  let found = element.firstChild;
  while (found && found.tag !== 'sup') found = nextInTree(found, element);
  if (!found) return textOf(element, omit);

  const copy = copyWithout(element, omit);
  for (const sup of copy.findAll('sup')) sup.insertBefore(createText(RAISED), sup.firstChild);
  const text = readableLine(copy);
  return text
    .replace(/(?<=\d)\u2063(?=\d\d(?!\d))/, /\d,\d{3}\u2063/.test(text) ? '.' : ',')
    .replace(/(?<=\d)\u2063(?=\d)/g, '^')
    .replaceAll(RAISED, '');
}
