import { createText } from '../../dom/create.js';
import type { Node } from '../../dom/node.js';
import { nextInTree } from '../../dom/walk.js';
import type { Selector } from '../../select/selector.js';
import { readableLine } from '../readable-text.js';
import type { FieldPlan } from './plan.js';

const LINKING_TAGS = /^(?:a|area|link|img|iframe|script|embed)$/;

/** The attribute that holds an element's value when the field names none, as `datetime` does for a date. */
export function impliedAttribute({ type, pattern }: FieldPlan, element: Node): string | undefined {
  const html = element.namespace === 'html';
  if (type === 'html' || type === 'exists') return undefined;
  if (html && element.tag === 'meta') return 'content';
  if (html && element.tag === 'input' && type !== 'boolean') return 'value';
  if (type === 'text') return undefined;
  const has = (name: string): boolean => Boolean(element.getAttribute(name));
  if (type === 'url')
    return ['href', 'src', 'url'].find(has) ?? (html && LINKING_TAGS.test(element.tag ?? '') ? 'href' : undefined);
  // A pattern is written for the text that its author sees.
  if (pattern || !html) return undefined;
  if (has('content')) return 'content';
  if (type === 'date' || type === 'datetime') return has('datetime') ? 'datetime' : undefined;
  return (element.tag === 'data' || element.tag === 'meter' || element.tag === 'progress') && has('value')
    ? 'value'
    : undefined;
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
