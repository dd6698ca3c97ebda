import { readableLine } from '../readable-text.js';
import { MONEY } from './guess-type.js';
import type { Slot } from './slots.js';
import { type Block, mean } from './survey.js';
import { BARE_AMOUNT, type Value } from './values.js';

const FORMER = /old|was\b|strike|compare|original/i;
const MAX_BLOCKS = 400;

const isAmount = (text: string): boolean => MONEY.test(text) && BARE_AMOUNT.test(text);

/** The first amount of money in a record that is not a former price. */
function firstAmount(record: Block): Block | undefined {
  const stack = record.children.toReversed();
  for (let seen = 0, block = stack.pop(); block && seen < MAX_BLOCKS; seen++, block = stack.pop()) {
    if (block.hidden || /^(?:del|s|strike)$/.test(block.tag) || block.marks.some(({ word }) => FORMER.test(word)))
      continue;
    if (isAmount(block.ownText)) return block;
    stack.push(...block.children.slice(0, MAX_BLOCKS).reverse());
  }
  return undefined;
}

/** One price for all records, where products on sale have theirs in other markup and so in another slot. */
export function presentPrice(root: Slot, found: Value[]): Value | undefined {
  const blocks = new Map<Block, Block>();
  for (const record of root.blocks.keys()) {
    const amount = firstAmount(record);
    if (amount) blocks.set(record, amount);
  }
  const isWhole = ({ texts }: Value): boolean =>
    texts.length >= blocks.size && mean(texts, (text) => Number(isAmount(text))) > 0.7;
  if (blocks.size < root.blocks.size * 0.7 || found.some(isWhole)) return undefined;
  const slot: Slot = { parent: root, children: [], distance: 0, blocks, repeats: new Map() };
  return { slot, kind: 'text', texts: [...blocks.values()].map(({ node }) => readableLine(node)) };
}
