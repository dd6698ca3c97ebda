import type { Node } from '../../dom/node.js';
import { walk } from '../../dom/walk.js';
import { defaultDisplay, displayOf } from '../display.js';
import { collapseRuns, isVerbatim } from './kinds.js';

/** A place where the page had white space between two words. */
interface Gap {
  node: Node;
  atStart: boolean;
  depth: number;
}

const isBlank = (text: string): boolean => !/[^\t\n\f\r ]/.test(text);

/** Whether an element that is not verbatim stands between the white space before it and after it, as a word does. */
function interruptsSpace(element: Node): boolean {
  const display = displayOf(element);
  if (display === 'inline') return element.firstChild === null;
  return display === 'box' || (display === 'none' && element.tag !== 'head');
}

/**
 * Leaves one space wherever there was any between two words, and none at either end. Of the spaces in one gap the
 * outermost stays, so `<p> a </p> <p>b</p>` becomes `<p>a</p> <p>b</p>`.
 */
export function collapseWhitespace(root: Node): void {
  const emptied: Node[] = [];
  let gap: Gap | undefined;
  let afterWord = false;
  /** For each open element, whether it interrupts space. */
  const open: boolean[] = [];

  const offer = (node: Node, atStart: boolean): void => {
    if (afterWord && (gap === undefined || open.length < gap.depth)) gap = { node, atStart, depth: open.length };
  };
  const meetWord = (): void => {
    if (gap) gap.node.text = gap.atStart ? ` ${gap.node.text}` : `${gap.node.text} `;
    gap = undefined;
    afterWord = true;
  };
  const collapseText = (node: Node): void => {
    for (let next = node.nextSibling; next?.tag === null; next = node.nextSibling) {
      node.text += next.text;
      next.remove();
    }
    const spaced = isBlank(node.text) ? node.text && ' ' : collapseRuns(node.text);
    node.text = spaced.slice(spaced[0] === ' ' ? 1 : 0, spaced.endsWith(' ') ? -1 : undefined);
    if (node.text === '') emptied.push(node);
    if (spaced[0] === ' ') offer(node, true);
    if (node.text === '') return;
    meetWord();
    if (spaced.endsWith(' ')) offer(node, false);
  };

  walk(
    root,
    (node) => {
      if (node.tag === null) collapseText(node);
      if (node !== root && !node.isElement) return false;
      const verbatim = isVerbatim(node);
      // The space at the edge of an inline root may be all that parts it from a word outside.
      const interrupts = node === root ? defaultDisplay(root) === 'inline' : verbatim || interruptsSpace(node);
      if (interrupts) meetWord();
      return !verbatim && open.push(interrupts);
    },
    () => {
      if (open.pop()) meetWord();
    },
  );
  for (const text of emptied) if (text.text === '') text.remove();
}
