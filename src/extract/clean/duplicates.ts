import type { Node } from '../../dom/node.js';
import { walk } from '../../dom/walk.js';
import { nameSet } from '../display.js';
import { isBlock, isVerbatim, removeKeepingWordsApart } from './kinds.js';

/** Blocks whose place means something even when they repeat. */
const MAY_REPEAT = /* @__PURE__ */ nameSet('tr thead tbody tfoot dt dd hr');

// In a signature, a child element is its number between two marks that parsed text never holds.
const BLOCK = '\0[';
const SPACE_AROUND_BLOCK = / ?(\0\[\d+\0) ?/g;

interface OpenElement {
  content: string;
  verbatim: boolean;
  seen: Set<number> | undefined;
  repeats: Node[];
}

/** An element's content without the white space that does not show. */
function normalize(content: string, element: Node): string {
  const collapsed = content.replace(/[\t\n\f\r ]+/g, ' ').replace(SPACE_AROUND_BLOCK, '$1');
  return isBlock(element) ? collapsed.replace(/^ | $/g, '') : collapsed;
}

/** Removes each block that is the same as an earlier sibling. Equal subtrees get equal numbers, from the leaves up. */
export function dropDuplicates(root: Node): void {
  const numbers = new Map<string, number>();
  const open: OpenElement[] = [];
  walk(
    root,
    (node) => {
      const parent = open.at(-1);
      if (parent === undefined || node.isElement) {
        const content = node.content?.innerHtml() ?? '';
        return open.push({ content, verbatim: parent?.verbatim || isVerbatim(node), seen: undefined, repeats: [] });
      }
      if (node.tag === null) parent.content += node.text;
      return false;
    },
    (node) => {
      const { content, verbatim, repeats } = open.pop() as OpenElement;
      for (const repeat of repeats) removeKeepingWordsApart(repeat, true);
      const parent = open.at(-1);
      if (parent === undefined) return;
      const attributes = JSON.stringify(node.attributes);
      const signature = `${node.tag} ${attributes}${verbatim ? content : normalize(content, node)}`;
      const number = numbers.get(signature) ?? numbers.size;
      numbers.set(signature, number);
      const block = node.namespace === 'html' && isBlock(node);
      if (block && !parent.verbatim && !MAY_REPEAT.has(node.tag)) {
        parent.seen ??= new Set();
        if (parent.seen.has(number)) {
          parent.repeats.push(node);
          parent.content += ' ';
          return;
        }
        parent.seen.add(number);
      }
      parent.content += `${block ? BLOCK : '\0('}${number}\0`;
    },
  );
}
