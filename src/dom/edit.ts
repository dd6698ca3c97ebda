// The unchecked edits of a tree's links, for callers that know that the move is valid.
import type { Node } from './node.js';

export function append(parent: Node, node: Node): void {
  const last = parent.last;
  node.parent = parent;
  node.previousSibling = last;
  if (last === null) parent.first = node;
  else last.nextSibling = node;
  parent.last = node;
}

export function insertBefore(parent: Node, node: Node, next: Node): void {
  const previous = next.previousSibling;
  node.parent = parent;
  node.previousSibling = previous;
  node.nextSibling = next;
  next.previousSibling = node;
  if (previous === null) parent.first = node;
  else previous.nextSibling = node;
}

export function unlink(node: Node): void {
  const { parent, previousSibling, nextSibling } = node;
  if (parent === null) return;
  if (previousSibling === null) parent.first = nextSibling;
  else previousSibling.nextSibling = nextSibling;
  if (nextSibling === null) parent.last = previousSibling;
  else nextSibling.previousSibling = previousSibling;
  node.parent = node.previousSibling = node.nextSibling = null;
}

/** Gives all of `from`'s children to the childless `to`. */
export function moveChildren(from: Node, to: Node): void {
  to.first = from.first;
  to.last = from.last;
  from.first = from.last = null;
  for (let child = to.first; child !== null; child = child.nextSibling) child.parent = to;
}
