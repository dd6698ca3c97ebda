import type { Node } from '../../dom/node.js';
import { walk } from '../../dom/walk.js';
import { nameSet } from '../display.js';
import { collapseRuns, isBlock, isVerbatim, removeKeepingWordsApart } from './kinds.js';

/** Blocks whose place means something even when they repeat. */
const MAY_REPEAT = /* @__PURE__ */ nameSet('tr thead tbody tfoot dt dd hr');

// In a signature, a child element is its number between two marks that parsed text never holds.
const BLOCK = '\0[';
const SPACE_AROUND_BLOCK = / ?(\0\[\d+\0) ?/g;

/** What equal subtrees have in common, and is cheap to work out. */
interface Sketch {
  /** Its elements and its characters other than white space. */
  size: number;
  hash: number;
}

interface OpenElement extends Sketch {
  /** Its children that could be dropped, each with its sketch. */
  blocks: (Sketch & { node: Node })[] | undefined;
}

const HASHES = 2 ** 20;

/** An element's content without the white space that does not show. */
function normalize(content: string, element: Node): string {
  const collapsed = collapseRuns(content).replace(SPACE_AROUND_BLOCK, '$1');
  return isBlock(element) ? collapsed.replace(/^ | $/g, '') : collapsed;
}

/** Gives equal subtrees equal numbers, from the leaves up. */
function numberOf(root: Node, numbers: Map<string, number>): number {
  const open: { content: string; verbatim: boolean }[] = [];
  let number = 0;
  walk(
    root,
    (node) => {
      const parent = open.at(-1);
      if (node.isElement) {
        return open.push({ content: node.content?.innerHtml() ?? '', verbatim: parent?.verbatim || isVerbatim(node) });
      }
      if (parent && node.tag === null) parent.content += node.text;
      return false;
    },
    (node) => {
      const { content, verbatim } = open.pop() as (typeof open)[number];
      const signature = `${node.tag} ${JSON.stringify(node.attributes)}${verbatim ? content : normalize(content, node)}`;
      number = numbers.get(signature) ?? numbers.size;
      numbers.set(signature, number);
      const parent = open.at(-1);
      if (parent) parent.content += `${node.namespace === 'html' && isBlock(node) ? BLOCK : '\0('}${number}\0`;
    },
  );
  return number;
}

function addText(sketch: Sketch, text: string): void {
  let { size, hash } = sketch;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 0x20) continue;
    size++;
    hash = (hash + Math.imul(code, code)) & (HASHES - 1);
  }
  sketch.size = size;
  sketch.hash = hash;
}

/** Only blocks with the same sketch are compared in full. They are as large as each other, so no node is in many. */
function dropRepeats(parent: OpenElement, blocks: NonNullable<OpenElement['blocks']>): void {
  const alike = new Map<number, Node[]>();
  for (const { node, size, hash } of blocks) {
    const key = size * HASHES + hash;
    if (!alike.get(key)?.push(node)) alike.set(key, [node]);
  }
  if (alike.size === blocks.length) return;
  const numbers = new Map<string, number>();
  const seen = new Set<number>();
  for (const { node, size, hash } of blocks) {
    if (alike.get(size * HASHES + hash)?.length === 1) continue;
    const number = numberOf(node, numbers);
    if (seen.has(number)) {
      removeKeepingWordsApart(node, true);
      parent.size -= size;
      parent.hash = (parent.hash + HASHES - hash) % HASHES;
    }
    seen.add(number);
  }
}

/** Removes each block that is the same as an earlier sibling, from the leaves up. */
export function dropDuplicates(root: Node): void {
  const open: OpenElement[] = [];
  const close = (node: Node, { size, hash }: Sketch): void => {
    const parent = open.at(-1);
    if (parent === undefined) return;
    parent.size += size;
    parent.hash = (parent.hash + hash) % HASHES;
    if (node.namespace !== 'html' || !isBlock(node) || MAY_REPEAT.has(node.tag)) return;
    parent.blocks ??= [];
    parent.blocks.push({ node, size, hash });
  };
  walk(
    root,
    (node) => {
      if (node.tag === null && node !== root) addText(open[open.length - 1], node.text);
      else if (isVerbatim(node)) close(node, { size: 1, hash: 0 });
      else if (node.isElement || node === root) return open.push({ size: 1, hash: 0, blocks: undefined });
      return false;
    },
    (node) => {
      const element = open.pop() as OpenElement;
      if (element.blocks && element.blocks.length > 1) dropRepeats(element, element.blocks);
      close(node, element);
    },
  );
}
