import { readableLine } from '../readable-text.js';
import { partsOf } from './groups.js';
import { addTo, type Block, mean } from './survey.js';

/** One place of a list's template, with the block that fills it in each record. */
export interface Slot {
  parent: Slot | undefined;
  children: Slot[];
  /** How many siblings after the record's own element it is in. */
  distance: number;
  /** By record. */
  blocks: Map<Block, Block>;
  /** By record, the further blocks of the same kind beside it, as in a row of tags. */
  repeats: Map<Block, Block[]>;
}

const MAX_DEPTH = 24;
const MAX_CHILDREN = 60;
const MAX_SLOTS = 400;

const newSlot = (parent: Slot | undefined, distance: number): Slot => ({
  parent,
  distance,
  children: [],
  blocks: new Map(),
  repeats: new Map(),
});

const isEmphasis = ({ tag, ownText, children }: Block): boolean =>
  /^(?:b|strong|em|i|font)$/.test(tag) && ownText === '' && children.length === 1;

/** Sorts the children of a slot's blocks into kinds, by tag and by the mark that most records share. */
function kindsOfChildren(slot: Slot, records: Set<Block>): Map<string, Map<Block, Block[]>> {
  // The title of a pinned or unread topic is in the same slot as the others, though it is wrapped to make it bold.
  const wrapsSome = mean(blocksOf(slot), ({ children }) => Number(children.some(isEmphasis))) < 0.9;
  const childrenOf = (block: Block): Block[] =>
    block.children
      .slice(0, MAX_CHILDREN)
      .map((child) => (wrapsSome && isEmphasis(child) ? child.children[0] : child))
      .filter((child) => !child.hidden && !records.has(child));
  const support = new Map<string, number>();
  for (const block of slot.blocks.values()) {
    const marks = new Set(
      childrenOf(block).flatMap((child) => child.marks.map(({ selector }) => child.tag + selector)),
    );
    for (const mark of marks) support.set(mark, (support.get(mark) ?? 0) + 1);
  }
  const kinds = new Map<string, Map<Block, Block[]>>();
  for (const [record, block] of slot.blocks) {
    for (const child of childrenOf(block)) {
      const supportOf = (selector: string): number => support.get(child.tag + selector) ?? 0;
      const selectors = child.marks.map(({ selector }) => selector);
      const usual = selectors.filter((selector) => supportOf(selector) > slot.blocks.size * 0.8);
      const name =
        usual.join('') || (child.marks.find(({ word, selector }) => word && supportOf(selector) > 1)?.selector ?? '');
      const kind = /^t[dh]$/.test(child.tag) ? `cell ${child.position}` : child.tag + name;
      if (!kinds.has(kind)) kinds.set(kind, new Map());
      addTo(kinds.get(kind) as Map<Block, Block[]>, record, child);
    }
  }
  return kinds;
}

/** Like siblings are separate slots if nearly every record has as many, and otherwise one slot that repeats. */
function slotsOfKind(parent: Slot, byRecord: Map<Block, Block[]>): Slot[] {
  const lists = [...byRecord.values()];
  const usual = lists.map(({ length }) => length).sort((a, b) => a - b)[lists.length >> 1];
  const fixed = usual <= 8 && mean(lists, ({ length }) => Number(length === usual)) >= 0.8;
  return Array.from({ length: fixed ? usual : 1 }, (_, place) => {
    const slot = newSlot(parent, parent.distance);
    for (const [record, blocks] of byRecord) {
      if (blocks[place]) slot.blocks.set(record, blocks[place]);
      if (!fixed && blocks.length > 1) slot.repeats.set(record, blocks.slice(1));
    }
    return slot;
  });
}

/** Lays some records over each other. Gives a tree of slots for the record's element, and for each sibling in its tail. */
export function alignRecords(records: Block[], tail: number, all: Set<Block>): Slot[] {
  const roots = Array.from({ length: tail + 1 }, (_, distance) => newSlot(undefined, distance));
  for (const record of records)
    partsOf(record, tail).forEach((part, distance) => void roots[distance].blocks.set(record, part));
  const least = Math.max(2, records.length * 0.15);
  let level = roots;
  for (let depth = 0, count = 0; depth < MAX_DEPTH && count < MAX_SLOTS; depth++) {
    for (const slot of level) {
      const kinds = [...kindsOfChildren(slot, all).values()].filter((byRecord) => byRecord.size >= least);
      const place = ({ blocks }: Slot): number => mean([...blocks.values()], ({ position }) => position);
      slot.children = kinds.flatMap((byRecord) => slotsOfKind(slot, byRecord)).sort((a, b) => place(a) - place(b));
    }
    level = level.flatMap(({ children }) => children);
    count += level.length;
  }
  return roots;
}

export const blocksOf = (slot: Slot): Block[] => [...slot.blocks.values()];

export const textsOf = (slot: Slot): string[] => blocksOf(slot).map(({ node }) => readableLine(node));
