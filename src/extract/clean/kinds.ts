import { createText } from '../../dom/create.js';
import type { Node } from '../../dom/node.js';
import { defaultDisplay, nameSet } from '../display.js';

const RAW_TEXT = /* @__PURE__ */ nameSet('iframe noembed noframes script style template textarea');

/** Whether white space and structure inside an element mean something, so that the cleaner stays out. */
export function isVerbatim(node: Node): boolean {
  if (node.namespace === 'xml') return node.getAttribute('xml:space') === 'preserve';
  if (node.namespace !== 'html') return node.isElement;
  const style = node.getAttribute('style');
  if (style !== null && /white-space\s*:\s*(?:pre|break-spaces)/i.test(style)) return true;
  return RAW_TEXT.has(node.tag) || defaultDisplay(node) === 'pre';
}

/** Whether an element starts on a line of its own. */
export function isBlock(node: Node): boolean {
  const display = defaultDisplay(node);
  return display === 'block' || display === 'paragraph' || display === 'pre';
}

/** Takes a node out, leaving a space if it was all that kept two words apart. */
export function removeKeepingWordsApart(node: Node, separates: boolean): void {
  const mayTouch = (neighbour: Node | null): boolean =>
    neighbour === null ? !isBlock(node.parent as Node) : neighbour.tag === null || !isBlock(neighbour);
  if (separates && mayTouch(node.previousSibling) && mayTouch(node.nextSibling)) {
    node.parent?.insertBefore(createText(' '), node);
  }
  node.remove();
}

/** Turns each run of HTML's white space into one space. Single spaces are not matched, since most text has no others. */
export const collapseRuns = (text: string): string => text.replace(/[\t\n\f\r ]{2,}|[\t\n\f\r]/g, ' ');
