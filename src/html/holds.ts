// What the rest of the input can still do to the tree. A stream hands on only what it cannot.
import { Flag } from '../dom/flags.js';
import type { Node } from '../dom/node.js';
import { Tag, Trait } from '../dom/tags.js';
import { MOST_ROUNDS } from './adoption.js';
import type { TreeBuilder } from './tree-builder.js';

export function isGrowing(b: TreeBuilder, node: Node): boolean {
  if (node === b.document) return !b.hasEnded;
  // Until the body starts, a stray tag reopens the head.
  if (node === b.head) return !b.hasBody;
  for (let edge: Node | null = node; edge?.isElement; edge = edge.last) {
    if (edge.depth >= 0) return true;
    if (!(edge.flags & Flag.Lingering)) break;
  }
  return false;
}

export function mayGainElements(b: TreeBuilder, parent: Node): boolean {
  if (parent === b.document) return false;
  // Nothing follows a body, but elements can follow a frameset.
  return parent.depth === 0 ? b.stack.elements[1]?.type.id !== Tag.Body : isGrowing(b, parent);
}

export function mayMove(b: TreeBuilder, element: Node): boolean {
  const { id, traits } = element.type;
  if (element.depth <= 0 || !(traits & Trait.Special)) return false;
  if (id === Tag.Table) return true;
  if (id === Tag.Body) return b.framesetOk;
  if (traits & Trait.ScopeBoundary) return false;
  // One end tag can move several special elements, one inside the other, out of an active formatting element.
  for (let depth = element.depth - 1, specials = 1; depth > 0 && specials <= MOST_ROUNDS; depth--) {
    const outer = b.stack.elements[depth];
    if (outer.flags & Flag.Active) return true;
    if (outer.type.traits & Trait.ScopeBoundary) break;
    if (outer.type.traits & Trait.Special) specials++;
  }
  return false;
}
