import type { Block } from './survey.js';

/** The paths of tags inside a block, each as a hash, with the first block that it leads to. */
export type Shape = Map<number, Block>;

const MAX_BLOCKS = 120;
/** Authors' own markup differs from post to post, and says nothing of the template. */
const FORMATTING = /^(?:b|i|u|s|em|strong|mark|code|sub|sup|font|small)$/;

function extend(hash: number, text: string): number {
  let result = hash;
  for (let at = 0; at < text.length; at++) result = Math.imul(result ^ text.charCodeAt(at), 16777619);
  return Math.imul(result, 31) >> 1;
}

/** Tells a child from its siblings: a cell by its column, and others by name and count. Long runs count as short ones. */
function stepTo({ tag, position, name }: Block, seen: Map<string, number>): string {
  if (tag === 'td') return `td ${position}`;
  const count = Math.min((seen.get(tag + name) ?? 0) + 1, tag === 'p' || tag === 'li' ? 2 : 4);
  seen.set(tag + name, count);
  return `${tag}${name} ${count}`;
}

const shapes = new WeakMap<Block, Shape>();

/** The shape of a block's upper levels. */
export function shapeOf(root: Block): Shape {
  let shape = shapes.get(root);
  if (shape) return shape;
  shape = new Map([[1, root]]);
  const queue: [Block, number][] = [[root, 1]];
  for (const [block, hash] of queue) {
    const seen = new Map<string, number>();
    for (const child of block.children) {
      if (queue.length >= MAX_BLOCKS) break;
      // A part with a name is the same part inside any wrapper, as a price is inside <ins>.
      let key = extend(child.name ? 1 : hash, stepTo(child, seen));
      if (FORMATTING.test(child.tag) && block.ownText) key = hash;
      // Of two parts with one name, an empty one is only a placeholder.
      if (!shape.has(key) || (child.text > 0 && shape.get(key)?.text === 0)) shape.set(key, child);
      queue.push([child, key]);
    }
  }
  shapes.set(root, shape);
  return shape;
}

/** From 0 to 1: how much two blocks are built alike. */
export function likeness(a: Block, b: Block): number {
  if (a.tag !== b.tag) return 0;
  const [first, second] = [shapeOf(a), shapeOf(b)];
  let shared = 0;
  for (const key of first.keys()) if (second.has(key)) shared++;
  return (2 * shared) / (first.size + second.size);
}
