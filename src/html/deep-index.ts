import type { Node } from '../dom/node.js';
import type { NodeType } from '../dom/node-type.js';
import { Trait } from '../dom/tags.js';

const INDEXED_TRAITS = [Trait.Special, Trait.ItemBoundary, Trait.Heading, Trait.SetsMode, Trait.Html];

/**
 * Where each name and trait stands in a deep stack of open elements, so that no search has to walk it. It is brought up
 * to date only when asked, so ordinary pages never pay for it.
 */
export class DeepIndex {
  readonly #types: NodeType[] = [];
  readonly #depths = new Map<string | Trait, number[]>();

  /** Follows a stack of `size` elements of which the first `unchanged` are as they were. Gives the steps that took. */
  update(elements: Node[], size: number, unchanged: number): number {
    const types = this.#types;
    const steps = types.length + size - 2 * Math.min(unchanged, types.length);
    while (types.length > unchanged) {
      for (const key of keysOf(types.pop() as NodeType)) {
        const depths = this.#depths.get(key) as number[];
        depths.pop();
        if (depths.length === 0) this.#depths.delete(key);
      }
    }
    while (types.length < size) {
      const { type } = elements[types.length];
      for (const key of keysOf(type)) {
        const depths = this.#depths.get(key);
        if (depths === undefined) this.#depths.set(key, [types.length]);
        else depths.push(types.length);
      }
      types.push(type);
    }
    return steps;
  }

  innermost(key: string | Trait): number {
    return this.#depths.get(key)?.at(-1) ?? -1;
  }
}

function keysOf(type: NodeType): (string | Trait)[] {
  return [type.key, ...INDEXED_TRAITS.filter((trait) => type.traits & trait)];
}
