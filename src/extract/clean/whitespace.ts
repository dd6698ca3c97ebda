import type { Node } from '../../dom/node.js';
import { walk } from '../../dom/walk.js';
import { defaultDisplay, displayOf } from '../display.js';
import { isVerbatim } from './kinds.js';

/** A place where the page had white space between two words. */
interface Gap {
  node: Node;
  atStart: boolean;
  depth: number;
}

/** Whether an element stands between the white space before it and after it, as a word does. */
function interruptsSpace(element: Node): boolean {
  const display = displayOf(element);
  if (display === 'inline') return element.firstChild === null || isVerbatim(element);
  return display === 'box' || (display === 'none' && element.tag !== 'head');
}

/**
 * Leaves one space wherever there was any between two words, and none at either end. Of the spaces in one gap the
 * outermost stays, so `<p> a </p> <p>b</p>` becomes `<p>a</p> <p>b</p>`.
 */
export function collapseWhitespace(root: Node): void {
  const texts: Node[] = [];
  let gap: Gap | undefined;
  let afterWord = defaultDisplay(root) === 'inline';
  let depth = 0;

  const offer = (node: Node, atStart: boolean): void => {
    if (afterWord && (gap === undefined || depth < gap.depth)) gap = { node, atStart, depth };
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
    const spaced = node.text.replace(/[\t\n\f\r ]+/g, ' ');
    node.text = spaced.replace(/^ | $/g, '');
    texts.push(node);
    if (spaced[0] === ' ') offer(node, true);
    if (node.text === '') return;
    meetWord();
    if (spaced.endsWith(' ')) offer(node, false);
  };

  walk(
    root,
    (node) => {
      if (node.tag === null) collapseText(node);
      if (!node.isElement) return node === root && ++depth;
      const verbatim = isVerbatim(node);
      if (node !== root && (verbatim || interruptsSpace(node))) meetWord();
      return !verbatim && ++depth;
    },
    (node) => {
      depth--;
      // The space at the edge of an inline root may be all that parts it from a word outside.
      if (node === root ? defaultDisplay(root) === 'inline' : interruptsSpace(node)) meetWord();
    },
  );
  for (const text of texts) if (text.text === '') text.remove();
}
