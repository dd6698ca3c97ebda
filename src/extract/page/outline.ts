import type { Node } from '../../dom/node.js';
import { walk } from '../../dom/walk.js';
import { readableLine } from '../readable-text.js';
import { firstWhere, named, withOwnText } from './elements.js';

/** A heading, with its level from 1 to 6. */
export interface Heading {
  level: number;
  text: string;
}

/** The document's title, else its first `h1` with any text, else null. */
export function extractTitle(root: Node): string | null {
  const title = firstWhere(root, named('title'));
  return (title && readableLine(title)) || (withOwnText(root, named('h1')).find(([, text]) => text)?.[1] ?? null);
}

/** The text of each paragraph that has any. */
export function extractParagraphs(root: Node): string[] {
  return withOwnText(root, named('p')).flatMap(([, text]) => text || []);
}

/** Each heading that has any text. */
export function extractHeadings(root: Node): Heading[] {
  return withOwnText(root, named('h1', 'h2', 'h3', 'h4', 'h5', 'h6')).flatMap(([heading, text]) =>
    text ? { level: Number(heading.tag?.[1]), text } : [],
  );
}

/** The items of each `ul`, `ol` and `menu` that has any. A nested list is a list of its own, and not in its item's text. */
export function extractLists(root: Node): string[][] {
  const isList = named('ul', 'ol', 'menu');
  const isApart = (node: Node): boolean => node.tag === 'li' || isList(node);
  const lists: string[][] = [];
  const open: string[][] = [];
  walk(
    root,
    (node) => {
      if (node.tag === 'li') open.at(-1)?.push(readableLine(node, isApart));
      if (!isList(node)) return;
      const items: string[] = [];
      lists.push(items);
      open.push(items);
    },
    (node) => isList(node) && open.pop(),
  );
  return lists.filter((items) => items.length > 0);
}
