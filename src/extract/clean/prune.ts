import type { Node } from '../../dom/node.js';
import { walk } from '../../dom/walk.js';
import { defaultDisplay, nameSet } from '../display.js';
import { isVerbatim, removeKeepingWordsApart } from './kinds.js';

/** Elements that mean something with no text: the frame of a page, places in a table or a list of terms, controls, media, voids. */
const NEVER_EMPTY = /* @__PURE__ */ nameSet(`html head body frameset
  tr td th colgroup dt dd
  form button datalist meter optgroup option output progress select textarea
  audio canvas iframe map object picture script template video
  area base br col embed frame hr img input link meta param source track wbr`);

function carriesData(element: Node): boolean {
  if (element.namespace === 'xml') return Object.keys(element.attributes).length > 0;
  if (element.namespace !== 'html' || NEVER_EMPTY.has(element.tag)) return true;
  return element.hasAttribute('href') || element.hasAttribute('itemprop') || element.hasAttribute('itemscope');
}

/** Removes comments, and the elements that hold nothing but white space and other such elements. */
export function pruneEmpty(root: Node): void {
  const open: { hasContent: boolean; separates: boolean; empty: [Node, boolean][] }[] = [];
  walk(
    root,
    (node) => {
      const parent = open.at(-1);
      if (parent === undefined && isVerbatim(node)) return false;
      if (parent === undefined || (node.isElement && !(node.firstChild && isVerbatim(node)))) {
        return open.push({
          hasContent: false,
          separates: defaultDisplay(node) !== 'inline',
          empty: [],
        });
      }
      if (node.tag === '#comment') parent.empty.push([node, false]);
      else if (node.tag !== null || /\S/.test(node.text)) parent.hasContent = true;
      else parent.separates ||= node.text !== '';
      return false;
    },
    (node) => {
      const { hasContent, separates, empty } = open.pop() as (typeof open)[number];
      const parent = open.at(-1);
      if (parent !== undefined && !hasContent && !carriesData(node)) {
        parent.empty.push([node, separates]);
        parent.separates ||= separates;
        return;
      }
      if (parent !== undefined) parent.hasContent = true;
      for (const [child, childSeparates] of empty) removeKeepingWordsApart(child, childSeparates);
    },
  );
}
