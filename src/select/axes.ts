// Steps between elements. On a stream, a step that reaches the unfinished edge of the tree marks the run undecided.
import type { Node } from '../dom/node.js';
import type { Run, Test } from './run.js';

export type Axis = (element: Node, run: Run) => Node | null;

export function parentOf({ parent }: Node, run: Run): Node | null {
  if (parent === null || !parent.isElement) return null;
  return run.isIsolated && parent === run.scope?.parent ? null : parent;
}

export function previousOf(element: Node, run: Run): Node | null {
  if (run.isIsolated && element === run.scope) return null;
  let node = element.previousSibling;
  while (node !== null && !node.isElement) node = node.previousSibling;
  return node;
}

export function nextOf(element: Node, run: Run): Node | null {
  if (run.isIsolated && element.parent === run.scope?.parent) return null;
  return settledElementFrom(element.nextSibling, element.parent, run);
}

export function firstChildOf(element: Node, run: Run): Node | null {
  return settledElementFrom(element.firstChild, element, run);
}

function settledElementFrom(first: Node | null, parent: Node | null, run: Run): Node | null {
  const { stream } = run;
  let node = first;
  while (node !== null && !node.isElement) node = node.nextSibling;
  if (stream === null || !(node === null ? stream.mayGainElements(parent as Node) : !stream.allowsLookAt(node)))
    return node;
  run.undecided = true;
  return null;
}

/** Finds the nearest element along an axis that passes `test`. Over a whole query, each element is passed about once. */
export function nearest(axis: Axis, test: Test): Axis {
  const find: Axis = (element, run) => {
    let at = axis(element, run);
    if (run.memo(find) === undefined) {
      for (; !run.isLongWalk(); at = axis(at, run)) if (at === null || test(at, run)) return at;
    }
    const memo = run.startMemo<Node | null>(find);
    const passed: Node[] = [];
    while (at !== null && !memo.has(at) && !test(at, run)) {
      passed.push(at);
      at = axis(at, run);
    }
    const found = at !== null && memo.has(at) ? (memo.get(at) as Node | null) : at;
    for (const node of passed) memo.set(node, found);
    return found;
  };
  return find;
}

/** Whether any descendant passes `test`. Over a whole query, each element is passed about once. */
export function someDescendant(test: Test): Test {
  const search: Test = (root, run) => {
    let memo = run.memo<boolean>(search);
    const known = memo?.get(root);
    if (known !== undefined) return known;
    for (let element = firstChildOf(root, run); element !== null; ) {
      if (memo === undefined && run.isLongWalk()) memo = run.startMemo(search);
      const below = memo?.get(element);
      if (below || test(element, run)) {
        for (let at = element; memo !== undefined && at !== root; at = at.parent as Node)
          memo.set(at.parent as Node, true);
        return true;
      }
      let next: Node | null = (below === false ? null : firstChildOf(element, run)) ?? nextOf(element, run);
      for (let done = element.parent as Node; next === null; done = done.parent as Node) {
        memo?.set(done, false);
        if (done === root) return false;
        next = nextOf(done, run);
      }
      element = next;
    }
    return false;
  };
  return search;
}
