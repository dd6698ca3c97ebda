// Traversal by links alone, so that no depth of nesting can overflow the call stack.
import type { Node } from './node.js';

/** The node after `node` in document order, within `root`. */
export function nextInTree(node: Node, root: Node): Node | null {
  return node.firstChild ?? nextAfterSubtree(node, root);
}

/** The first node in document order that follows `node`'s descendants, within `root`. */
export function nextAfterSubtree(node: Node, root: Node): Node | null {
  for (let at: Node | null = node; at !== root && at !== null; at = at.parent) {
    if (at.nextSibling !== null) return at.nextSibling;
  }
  return null;
}

/** Visits `root` and its descendants. When `enter` gives false, the node's children and its `leave` are skipped. */
export function walk(root: Node, enter: (node: Node) => unknown, leave?: (node: Node) => void): void {
  let node = root;
  for (;;) {
    if (enter(node) !== false) {
      const child = node.firstChild;
      if (child !== null) {
        node = child;
        continue;
      }
      leave?.(node);
    }
    while (node !== root && node.nextSibling === null) {
      node = node.parent as Node;
      leave?.(node);
    }
    if (node === root) return;
    node = node.nextSibling as Node;
  }
}
