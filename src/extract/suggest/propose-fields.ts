import type { DateSettings } from '../convert/date.js';
import type { FieldOptions } from '../schema/types.js';
import { markedName, nameGiver, writtenName } from './field-names.js';
import type { Group } from './groups.js';
import { guessType } from './guess-type.js';
import { wordsOf } from './marks.js';
import { sharedMarks } from './record-selector.js';
import { slotSelector } from './slot-selector.js';
import { alignRecords, blocksOf, type Slot, textsOf } from './slots.js';
import { type Block, mean, sample } from './survey.js';

import { distinct, findValues, imageAttributeOf, priceIn, type Value, withoutNoise } from './values.js';

const MAX_FIELDS = 24;

const isHeading = (slot: Slot | undefined): boolean =>
  slot !== undefined && (/^h\d$/.test(blocksOf(slot)[0].tag) || isHeading(slot.parent));

const isPerson = (slot: Slot): boolean => /author|member|avatar|profile/.test(markedName(slot, new Set()) ?? '');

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
    if (isPerson(slot) || length < 4 || length > 200 || !(isHeading(slot) || named || linkOf(slot))) return 0;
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

/** A field's name, before it is made unique, and how its match is read. */
interface Description {
  name: string;
  options: FieldOptions;
}

/** Written in digits, but not quantities. */
const CODE = /(?:^|_)(?:id|sku|code|isbn|ean|zip|phone|version)$/;

function describeText(slot: Slot, texts: string[], members: ReadonlySet<Block>, settings: DateSettings): Description {
  const machineTimes = blocksOf(slot).map(({ node }) => node.getAttribute('datetime') ?? '');
  const { options, label } = guessType(machineTimes.every(Boolean) ? machineTimes : texts, settings);
  const recordMarks = sharedMarks([...slot.blocks.keys()]);
  const marked = markedName(slot, new Set(recordMarks.flatMap(({ word }) => wordsOf(word.split('__')[0]).slice(0, 2))));
  // "old_price" says more than "price", which says more than any other class.
  const own = label && !marked?.split('_').includes(label) ? label : marked;
  const fallback = mean(texts, ({ length }) => length) > 60 ? 'description' : 'text';
  const name =
    writtenName(slot, members) ?? own ?? (options.type === 'url' ? 'url' : options.type ? 'number' : fallback);
  return { name, options: CODE.test(name) ? {} : options };
}

/** Names and types what a slot holds. `hasBase` says whether relative URLs can be resolved. */
export function describeSlot(
  slot: Slot,
  kind: Value['kind'],
  records: Block[],
  settings: DateSettings,
  hasBase: boolean,
): Description {
  if (kind === 'text') {
    const price = priceIn(slot);
    const { name, options } = describeText(slot, price?.texts ?? textsOf(slot), new Set(records), settings);
    return { name, options: { ...(price?.omit && { omit: price.omit }), ...options } };
  }
  const attr = kind === 'link' ? 'href' : (imageAttributeOf(slot) ?? 'src');
  const resolves = hasBase || blocksOf(slot).every(({ node }) => /^(?:https?:|$)/.test(node.getAttribute(attr, '')));
  return { name: kind === 'link' ? 'url' : 'image', options: resolves ? { attr, type: 'url' } : { attr } };
}

/** Fields for the members of a group. */
export function proposeFields(group: Group, settings: DateSettings, hasBase: boolean): Record<string, FieldOptions> {
  const members = new Set(group.members);
  const records = sample(group.members, 40);
  const found: Value[] = [];
  for (const root of alignRecords(records, group.tail, members)) findValues(root, found, false);
  const { title, link } = findTitle(found, records.length);
  const isOwnLink = ({ slot, texts }: Value): boolean =>
    link ? slot === link : !isPerson(slot) && distinct(texts) > records.length * 0.8;
  const url = found.find((value) => value.kind === 'link' && isOwnLink(value));
  const image = found.find(({ kind, texts }) => kind === 'image' && distinct(texts) > records.length * 0.3);
  const rest = found.filter((value) => (value.kind === 'text' || value === image) && value !== title);
  const values = withoutNoise([title ?? [], url ?? [], rest].flat(), records.length).slice(0, MAX_FIELDS);

  const giveName = nameGiver();
  const fields = values.flatMap((value): [string, FieldOptions][] => {
    const { slot, kind } = value;
    const all = kind === 'text' && value !== title && slot.repeats.size >= Math.max(2, slot.blocks.size * 0.2);
    const select = slotSelector(slot, records, all);
    if (select === undefined) return [];
    const { name, options } =
      value === title
        ? { name: writtenName(slot, members) ?? 'title', options: {} }
        : describeSlot(slot, kind, group.members, settings, hasBase);
    return [[giveName(name), { ...(select && { select }), ...(all && { all }), ...options }]];
  });
  return Object.fromEntries(fields);
}
