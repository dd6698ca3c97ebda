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

const shapes = new WeakMap<Block, Shape>();

/** The shape of a block's upper levels. */
export function shapeOf(root: Block): Shape {
  let shape = shapes.get(root);
  if (shape) return shape;
  shape = new Map([[1, root]]);
  const queue: [Block, number][] = [[root, 1]];
  for (const [block, hash] of queue) {
    for (const child of block.children) {
      if (queue.length >= MAX_BLOCKS) break;
      // The cells of a row are told apart by their place, and so are the unlike children of any other block.
      let key = extend(hash, child.tag === 'td' ? `td${child.position}` : child.tag);
      if (child.tag !== 'td' && shape.has(key) && !looksLike(child, shape.get(key))) key = extend(key, nameOf(child));
      if (FORMATTING.test(child.tag) && block.ownText) key = hash;
      if (!shape.has(key)) shape.set(key, child);
      queue.push([child, key]);
    }
  }
  shapes.set(root, shape);
  return shape;
}

const nameOf = (block: Block): string => block.marks[0]?.selector ?? '';
const looksLike = (a: Block, b: Block | undefined): boolean => b !== undefined && nameOf(a) === nameOf(b);

/** From 0 to 1: how much two blocks are built alike. */
export function likeness(a: Block, b: Block): number {
  if (a.tag !== b.tag) return 0;
  const [first, second] = [shapeOf(a), shapeOf(b)];
  let shared = 0;
  for (const key of first.keys()) if (second.has(key)) shared++;
  return (2 * shared) / (first.size + second.size);
}
