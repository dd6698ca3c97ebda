import { compileSelector } from '../../select/selector.js';
import { namesResource } from '../image-sources.js';
import { readableLine } from '../readable-text.js';
import { isPerson } from './field-names.js';
import { MONEY, RATING } from './guess-type.js';
import { PAGER } from './next-page.js';
import { hiddenByClass } from './prominence.js';
import { sharedMarks } from './record-selector.js';
import { blocksOf, type Slot, textsOf } from './slots.js';
import { type Block, mean } from './survey.js';

/** Something that changes from record to record. */
export interface Value {
  slot: Slot;
  kind: 'text' | 'link' | 'image';
  texts: string[];
  /** The attribute that holds the text, where the element does not show it. */
  attr?: string;
}

const STRUCK_OUT = 'del, s, strike';
export const BARE_AMOUNT = /^\D{0,5}\d[\d.,' ]*\D{0,5}$/;
const ACTION =
  /^(?:add to .*|buy now|quick view|(?:un)?follow\b.*|reply|quote|reply with quote|report|share|edit|delete|compare)$/i;
const PROSE = /^(?:p|blockquote|pre|ul|ol)$/;
/** A lazily loaded image has a placeholder as its `src`. */
export const IMAGE_ATTRIBUTES = ['data-src', 'data-lazy-src', 'data-lazy', 'data-original', 'src'];

export const distinct = (texts: string[]): number => new Set(texts).size;

/** Whether a slot is free text, such as the body of a post, whose markup is its author's and not the template's. */
function isProse(slot: Slot): boolean {
  const blocks = blocksOf(slot);
  const text = mean(blocks, (block) => block.text) * blocks.length;
  if (!slot.parent || text <= blocks.length * 50) return false;
  // A template gives every record about as many paragraphs. Authors do not.
  const paragraphs = blocks.map(({ children }) => children.filter(({ tag, text }) => tag === 'p' && text > 50));
  const inParagraphs = paragraphs.flat().reduce((sum, paragraph) => sum + paragraph.text, 0);
  const isLong = paragraphs.some(({ length }) => length > 1) && paragraphs.some(({ length }) => length < 2);
  if (isLong && inParagraphs > text * 0.7 && !slot.children.some((child) => /^h\d$/.test(blocksOf(child)[0].tag)))
    return true;
  const inSlots = slot.children.reduce(
    (sum, child) => sum + mean(blocksOf(child), (block) => block.text) * child.blocks.size,
    0,
  );
  const unnamed = slot.children.every(
    (child) => sharedMarks(blocksOf(child)).length === 0 || child.blocks.size < blocks.length * 0.8,
  );
  const hasParagraphs = slot.children.some((child) => PROSE.test(blocksOf(child)[0].tag) && child.repeats.size > 0);
  return unnamed && (hasParagraphs || inSlots < text * 0.5);
}

/** A price as a whole, though its sign and its cents may be set apart, and without a former price that is struck out. */
export function priceIn(slot: Slot): { texts: string[]; omit: string | undefined } | undefined {
  const blocks = blocksOf(slot);
  if (!slot.parent || blocks.some(({ tag, text }) => text > 40 || tag === 'a')) return undefined;
  const omit = blocks.some(({ node }) => node.find(STRUCK_OUT)) ? STRUCK_OUT : undefined;
  const texts = blocks.map(({ node }) => readableLine(node, compileSelector(STRUCK_OUT)));
  return texts.every((text) => MONEY.test(text) && BARE_AMOUNT.test(text)) ? { texts, omit } : undefined;
}

function isLeadingLink(slot: Slot, count: number): boolean {
  const blocks = blocksOf(slot);
  const isLink = ({ tag, children }: Block): boolean =>
    tag === 'a' || (children.length === 1 && children[0].tag === 'a');
  return blocks.length >= count * 0.9 && blocks.every((block) => block.position < 2 && isLink(block));
}

export function imageAttributeOf(slot: Slot): string | undefined {
  const isUsual = (name: string): boolean =>
    mean(blocksOf(slot), ({ node }) => Number(namesResource(node.getAttribute(name)))) > 0.5;
  return IMAGE_ATTRIBUTES.find(isUsual);
}

/** Whether a slot is there to be operated and not read: a menu of actions, a button, a topic's own page numbers. */
function isControl(slot: Slot): boolean {
  const blocks = blocksOf(slot);
  const isButton = ({ tag, node, text }: Block): boolean =>
    (tag === 'button' || tag === 'a') && text < 30 && ACTION.test(readableLine(node));
  return (
    blocks.every((block) => isButton(block) || hiddenByClass(block.node.getAttribute('class', ''))) ||
    sharedMarks(blocks).some(({ word }) => /dropdown|popover|hovercard/i.test(word)) ||
    (sharedMarks(blocks).some(({ word }) => PAGER.test(word)) &&
      blocks.every(({ text, menuText }) => text === 0 || menuText > 0))
  );
}

/** Stars are drawn, and their number is told in a label. */
function labelledRating(slot: Slot): Value | undefined {
  const blocks = blocksOf(slot);
  if (blocks.some(({ text }) => text > 0)) return undefined;
  for (const attr of ['aria-label', 'title', 'alt']) {
    const texts = blocks.map(({ node }) => node.getAttribute(attr, '').trim());
    if (mean(texts, (text) => Number(RATING.test(text))) > 0.5) return { slot, kind: 'text', texts, attr };
  }
  return undefined;
}

/** Adds the values in a slot and below it. Text that an outer slot has taken whole is not given again. */
export function findValues(slot: Slot, values: Value[], textIsTaken: boolean): void {
  const blocks = blocksOf(slot);
  const { tag } = blocks[0];
  if (slot.parent && isControl(slot)) return;
  const rating = labelledRating(slot);
  if (rating) {
    values.push(rating);
    return;
  }
  const attribute = (name: string): string[] => blocks.map(({ node }) => node.getAttribute(name)?.trim() ?? '');
  const ownTexts = blocks.map(({ ownText }) => ownText).filter((text) => /[\p{L}\p{N}]/u.test(text));
  const price = !textIsTaken && priceIn(slot);
  if (price) {
    values.push({ slot, kind: 'text', texts: price.texts });
    return;
  }
  const prose = !textIsTaken && isProse(slot);
  // A title may have words picked out, and a price its sign set apart.
  const isWhole = tag === 'time' || (/^h\d$/.test(tag) && slot.children.length > 1 && !blocks[0].node.find('a'));
  const hasText =
    !textIsTaken &&
    (prose ||
      isWhole ||
      (ownTexts.length >= blocks.length * 0.3 && (distinct(ownTexts) > 1 || slot.children.length === 0)));
  if (hasText) values.push({ slot, kind: 'text', texts: textsOf(slot) });
  if (tag === 'a' && attribute('href').every((href) => !/^(?:#$|javascript:)/i.test(href)))
    values.push({ slot, kind: 'link', texts: attribute('href') });
  const attr = tag === 'img' && imageAttributeOf(slot);
  if (attr) values.push({ slot, kind: 'image', texts: attribute(attr) });
  const ownShare = mean(blocks, (block) => block.ownText.length / (block.text || 1));
  const coversChildren = prose || (hasText && (isWhole || tag === 'a' || ownShare > 0.7));
  for (const child of slot.children) {
    // A link that leads every record's text is the template's, not the author's.
    const leads = tag !== 'a' && !isWhole && isLeadingLink(child, blocks.length);
    if (leads || !prose) findValues(child, values, textIsTaken || (coversChildren && !leads));
  }
}

/** Drops labels that never change, and values that another field has already. */
export function withoutNoise(values: Value[], count: number): Value[] {
  const kept: Value[] = [];
  for (const value of values) {
    const { slot, kind, texts } = value;
    // A badge is the same wherever it is, but only some records have it.
    const isBadge =
      kind === 'text' &&
      texts.length < count * 0.7 &&
      texts[0].length < 30 &&
      sharedMarks(blocksOf(slot)).some(({ word }) => word && !/price.?label|separator|hidden|sr-only/i.test(word));
    // An initial stands in for a missing portrait.
    if (kind === 'text' && texts.every((text) => /^[A-Z]?$/.test(text)) && isPerson(slot)) continue;
    if (distinct(texts.filter(Boolean)) < 2 && !(isBadge && texts[0])) continue;
    const records = [...slot.blocks.keys()];
    const isCopy = kept.some((other) => {
      const theirs = new Map([...other.slot.blocks.keys()].map((record, i) => [record, other.texts[i]]));
      return (
        other.kind === kind &&
        mean(records, (record) => Number(theirs.get(record) === texts[records.indexOf(record)])) > 0.9
      );
    });
    if (!isCopy) kept.push(value);
  }
  return kept;
}
