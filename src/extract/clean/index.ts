import type { Node } from '../../dom/node.js';
import { dropDuplicates } from './duplicates.js';
import { pruneEmpty } from './prune.js';
import { collapseWhitespace } from './whitespace.js';

/** The cleaner's steps. Each is on unless it is set to false. */
export interface CleanOptions {
  /** Leaves one space where there were several, except in `pre`, `textarea` and scripts. */
  collapseWhitespace?: boolean;
  /** Removes comments and empty elements, but no cell, row, control, link, media or void element. */
  pruneEmpty?: boolean;
  /** Removes a block that is the same as an earlier sibling, but no inline element, row or cell. */
  dropDuplicates?: boolean;
}

/** Cleans the tree below `root` in place, and returns `root`. */
export function cleanDom(root: Node, options: CleanOptions = {}): Node {
  if (options.pruneEmpty !== false) pruneEmpty(root);
  if (options.dropDuplicates !== false) dropDuplicates(root);
  if (options.collapseWhitespace !== false) collapseWhitespace(root);
  return root;
}
