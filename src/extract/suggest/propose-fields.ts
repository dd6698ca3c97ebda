import type { DateSettings } from '../convert/date.js';
import type { FieldOptions } from '../schema/types.js';
import { markedName, nameGiver, writtenName } from './field-names.js';
import { guessType } from './guess-type.js';
import { wordsOf } from './marks.js';
import { sharedMarks } from './record-selector.js';
import { slotSelector } from './slot-selector.js';
import { alignRecords, blocksOf, type Slot, textsOf } from './slots.js';
import { type Block, mean, sample } from './survey.js';

/** Something that changes from record to record. */
interface Value {
  slot: Slot;
  kind: 'text' | 'link' | 'image';
  attr?: string;
  texts: string[];
}

const MAX_FIELDS = 24;
const PROSE = /^(?:p|blockquote|pre|ul|ol)$/;
/** A lazily loaded image has a placeholder as its `src`. */
const IMAGE_ATTRIBUTES = ['data-src', 'data-lazy-src', 'data-original', 'src'];

const distinct = (texts: string[]): number => new Set(texts).size;
const isHeading = (slot: Slot | undefined): boolean =>
  slot !== undefined && (/^h\d$/.test(blocksOf(slot)[0].tag) || isHeading(slot.parent));

/** Whether a slot is free text, such as the body of a post, whose markup is its author's and not the template's. */
function isProse(slot: Slot): boolean {
  const blocks = blocksOf(slot);
  const text = mean(blocks, (block) => block.text) * blocks.length;
  const inSlots = slot.children.reduce(
    (sum, child) => sum + mean(blocksOf(child), (block) => block.text) * child.blocks.size,
    0,
  );
  const unnamed = slot.children.every(
    (child) => sharedMarks(blocksOf(child)).length === 0 || child.blocks.size < blocks.length * 0.8,
  );
  const hasParagraphs = slot.children.some((child) => PROSE.test(blocksOf(child)[0].tag) && child.repeats.size > 0);
  return slot.parent !== undefined && text > blocks.length * 50 && unnamed && (hasParagraphs || inSlots < text * 0.5);
}

function findValues(slot: Slot, values: Value[], textIsTaken: boolean): void {
  const blocks = blocksOf(slot);
  const { tag } = blocks[0];
  const attribute = (name: string): string[] => blocks.map(({ node }) => node.getAttribute(name)?.trim() ?? '');
  const ownTexts = blocks.map(({ ownText }) => ownText).filter((text) => /[\p{L}\p{N}]/u.test(text));
  const prose = !textIsTaken && isProse(slot);
  // A title may have words picked out, and a price its sign set apart.
  const isWhole =
    tag === 'time' ||
    (/^h\d$/.test(tag) && slot.children.length > 1 && !slot.children.some((child) => blocksOf(child)[0].tag === 'a'));
  const hasText =
    !textIsTaken &&
    (prose ||
      isWhole ||
      (ownTexts.length >= blocks.length * 0.3 && (distinct(ownTexts) > 1 || slot.children.length === 0)));
  if (hasText) values.push({ slot, kind: 'text', texts: textsOf(slot) });
  if (tag === 'a' && attribute('href').every((href) => !/^(?:#$|javascript:)/i.test(href)))
    values.push({ slot, kind: 'link', texts: attribute('href') });
  if (tag === 'img') {
    const attr = IMAGE_ATTRIBUTES.find(
      (name) => attribute(name).filter((url) => url && !url.startsWith('data:')).length > blocks.length / 2,
    );
    if (attr) values.push({ slot, kind: 'image', attr, texts: attribute(attr) });
  }
  if (prose) return;
  const coversChildren =
    hasText && (isWhole || tag === 'a' || mean(blocks, (block) => block.ownText.length / (block.text || 1)) > 0.7);
  for (const child of slot.children) findValues(child, values, textIsTaken || coversChildren);
}

/** Drops labels that never change, and values that another field has already. */
function withoutNoise(values: Value[], count: number): Value[] {
  const kept: Value[] = [];
  for (const value of values) {
    const { slot, kind, texts } = value;
    // A badge is the same wherever it is, but only some records have it.
    const isBadge =
      kind === 'text' &&
      texts.length < count * 0.7 &&
      texts[0].length < 30 &&
      sharedMarks(blocksOf(slot)).some(({ word }) => word);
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

/** The text that names a record: in a heading, or else the longest that links somewhere. */
function findTitle(values: Value[], count: number): { title?: Value; link?: Slot } {
  const linkOf = (slot: Slot | undefined): Slot | undefined =>
    !slot || blocksOf(slot)[0].tag === 'a' ? slot : linkOf(slot.parent);
  const merit = ({ slot, texts }: Value): number => {
    const length = mean(texts, (text) => text.replace(/\P{L}/gu, '').length);
    const named = [slot, slot.parent].some(
      (each) =>
        each?.parent &&
        sharedMarks(blocksOf(each)).some(({ word }) =>
          /(?<!user)title|subject|headline|(?:product|item).*name/i.test(word),
        ),
    );
    const person = /user|author|poster|member/.test(markedName(slot, new Set()) ?? '');
    if (person || length < 4 || length > 200 || !(isHeading(slot) || named || linkOf(slot))) return 0;
    return (
      Math.min(length, 40) *
      (distinct(texts) / count) *
      (isHeading(slot) ? 3 : 1) *
      (named ? 2 : 1) *
      (linkOf(slot) ? 1.5 : 1)
    );
  };
  const [title] = values
    .filter((value) => value.kind === 'text' && merit(value) > 4)
    .sort((a, b) => merit(b) - merit(a));
  return { title, link: linkOf(title?.slot) };
}

/** Fields for some records, which are all built alike. `hasBase` says whether relative URLs can be resolved. */
export function proposeFields(
  members: Block[],
  tail: number,
  settings: DateSettings,
  hasBase: boolean,
): Record<string, FieldOptions> {
  const records = sample(members, 40);
  const found: Value[] = [];
  for (const root of alignRecords(records, tail, new Set(members))) findValues(root, found, false);
  const { title, link } = findTitle(found, records.length);
  const url = found.find(
    ({ kind, slot, texts }) => kind === 'link' && (link ? slot === link : distinct(texts) > records.length * 0.8),
  );
  const image = found.find(({ kind, texts }) => kind === 'image' && distinct(texts) > records.length * 0.3);
  const leading = [title, url].flatMap((value) => value ?? []);
  const rest = found.filter((value) => (value.kind === 'text' || value === image) && value !== title);

  const recordWords = new Set(sharedMarks(records).flatMap(({ word }) => wordsOf(word.split('__')[0]).slice(0, 2)));
  const giveName = nameGiver();
  const fields: [string, FieldOptions][] = [];
  for (const value of withoutNoise([...leading, ...rest], records.length).slice(0, MAX_FIELDS)) {
    const { slot, kind, texts } = value;
    const all = kind === 'text' && value !== title && slot.repeats.size >= Math.max(2, slot.blocks.size * 0.2);
    const select = slotSelector(slot, records, all);
    if (select === undefined) continue;
    const place = { ...(select && { select }), ...(all && { all }) };
    if (kind !== 'text') {
      const resolves = hasBase || texts.every((text) => /^(?:https?:|$)/.test(text));
      fields.push([
        giveName(kind === 'link' ? 'url' : 'image'),
        { ...place, attr: value.attr ?? 'href', ...(resolves && { type: 'url' }) },
      ]);
      continue;
    }
    const machineTimes = blocksOf(slot).map(({ node }) => node.getAttribute('datetime') ?? '');
    const { options, label } =
      value === title
        ? { options: {}, label: 'title' }
        : guessType(machineTimes.every(Boolean) ? machineTimes : texts, settings);
    const marked = markedName(slot, recordWords);
    const specific = label === 'price' ? marked?.includes('price') : label === 'date';
    const fallback = mean(texts, ({ length }) => length) > 60 ? 'description' : options.type ? 'number' : 'text';
    const name = writtenName(slot) ?? (specific && marked && label !== 'date' ? marked : (label ?? marked ?? fallback));
    fields.push([giveName(name), { ...place, ...options }]);
  }
  return Object.fromEntries(fields);
}
