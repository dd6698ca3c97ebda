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

/**
 * Tells a child from its siblings: a cell by its column, and others by name and by count. The first of a tag goes by
 * the tag alone, so that classes which differ from record to record do not matter. Long runs count as short ones.
 */
function stepTo({ tag, position, marks }: Block, seen: Map<string, number>, firstNames: Map<string, string>): string {
  if (tag === 'td') return `td ${position}`;
  const name = marks[0]?.selector ?? '';
  if (!firstNames.has(tag)) firstNames.set(tag, name);
  const kind = firstNames.get(tag) === name ? tag : tag + name;
  const count = Math.min((seen.get(kind) ?? 0) + 1, tag === 'p' || tag === 'li' ? 2 : 4);
  seen.set(kind, count);
  return `${kind} ${count}`;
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
    const firstNames = new Map<string, string>();
    for (const child of block.children) {
      if (queue.length >= MAX_BLOCKS) break;
      let key = extend(hash, stepTo(child, seen, firstNames));
      if (FORMATTING.test(child.tag) && block.ownText) key = hash;
      if (!shape.has(key)) shape.set(key, child);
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
