// https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm
import { append, moveChildren, unlink } from '../dom/edit.js';
import { Flag } from '../dom/flags.js';
import type { Node } from '../dom/node.js';
import type { NodeType } from '../dom/node-type.js';
import { Tag, Trait } from '../dom/tags.js';
import { place, reopened } from './insertion.js';
import type { TreeBuilder } from './tree-builder.js';

export const MOST_ROUNDS = 8;
const MOST_COPIED_ANCESTORS = 3;

/** "Any other end tag" in the body. */
export function closeOrdinaryElement({ stack }: TreeBuilder, type: NodeType): void {
  if (stack.current.type === type) {
    stack.pop();
    return;
  }
  const depth = type.id === Tag.Other ? stack.depthOfKey(type.key) : stack.depthOf(type.id);
  if (depth >= 0 && depth >= stack.depthOfTrait(Trait.Special)) stack.popThrough(depth);
}

export function closeFormattingElement(b: TreeBuilder, type: NodeType): void {
  const { stack, formatting } = b;
  if (stack.current.type === type && !(stack.current.flags & Flag.Active)) {
    stack.pop();
    return;
  }
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const index = formatting.lastIndexOf(type.id);
    if (index < 0) {
      closeOrdinaryElement(b, type);
      return;
    }
    const element = formatting.elementAt(index);
    if (element.depth >= 0) {
      if (!stack.isInScope(element.depth)) return;
      let depth = element.depth + 1;
      while (depth < stack.size && !(stack.elements[depth].type.traits & Trait.Special)) depth++;
      if (depth < stack.size) {
        adopt(b, element, stack.elements[depth]);
        continue;
      }
      stack.popThrough(element.depth);
    }
    formatting.removeAt(index);
    return;
  }
}

/** Moves `block` out of the formatting `element`, and puts a copy of that element inside it. */
function adopt(b: TreeBuilder, element: Node, block: Node): void {
  const { stack, formatting } = b;
  const newParent = stack.elements[element.depth - 1];
  const formerAncestors = b.lateChanges === null ? [] : ancestorsInside(block, newParent);
  const copies = copyFormattingAncestors(b, stack.elements.slice(element.depth + 1, block.depth));
  const wrapper = reopened(b, element);
  b.noteElement(wrapper);

  if (b.keepsTree) {
    unlink(block);
    const chain = [...copies, block];
    for (let i = 1; i < chain.length; i++) append(chain[i - 1], chain[i]);
    place(b, chain[0], newParent);
    moveChildren(block, wrapper);
    append(block, wrapper);
  }

  const index = formatting.indexOf(element);
  formatting.replaceAt(index, wrapper);
  if (copies.length > 0) formatting.moveAfter(index, copies[copies.length - 1]);
  stack.replaceRange(element.depth, block.depth, [...copies, block, wrapper]);
  if (b.keepsTree) b.lateChanges?.onAdopted({ block, formerAncestors, newParent, wrapper });
}

/** By the tree and not by the stack, which a form can leave while it still holds open elements. */
function ancestorsInside(block: Node, outer: Node): Node[] {
  const ancestors: Node[] = [];
  for (let node = block.parent; node?.isElement && (node.depth < 0 || node.depth > outer.depth); node = node.parent) {
    ancestors.push(node);
  }
  return ancestors;
}

/** Copies of the active ones among the innermost `ancestors`, outermost first. The others stop being active. */
function copyFormattingAncestors(b: TreeBuilder, ancestors: Node[]): Node[] {
  const copies: Node[] = [];
  for (const [distance, ancestor] of ancestors.toReversed().entries()) {
    if (!(ancestor.flags & Flag.Active)) continue;
    const index = b.formatting.indexOf(ancestor);
    if (distance >= MOST_COPIED_ANCESTORS) {
      b.formatting.removeAt(index);
    } else {
      copies.unshift(reopened(b, ancestor));
      b.formatting.replaceAt(index, copies[0]);
      b.noteElement(copies[0]);
    }
  }
  return copies;
}
