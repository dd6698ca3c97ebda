import type { DateSettings } from '../convert/date.js';
import type { FieldOptions } from '../schema/types.js';
import { isPerson, markedName, nameGiver, writtenName } from './field-names.js';
import type { Group } from './groups.js';
import { guessCounts, guessType } from './guess-type.js';
import { wordsOf } from './marks.js';
import { presentPrice } from './present-price.js';
import { sharedMarks } from './record-selector.js';
import { slotSelector } from './slot-selector.js';
import { alignRecords, blocksOf, type Slot, textsOf } from './slots.js';
import { type Block, mean, sample } from './survey.js';
import { findTitle, isAboutPerson, titleOfImage, titleOfProduct, wholeTitle } from './title.js';
import { distinct, findValues, imageAttributeOf, priceIn, type Value, withoutNoise } from './values.js';

const MAX_FIELDS = 24;

/** A field's name, before it is made unique, and how its match is read. */
interface Description {
  name: string;
  options: FieldOptions;
}

/** Written in digits, but not quantities. */
const CODE = /(?:^|_)(?:id|sku|code|isbn|ean|zip|phone|version)$/;

/** Other classes on a long text, such as "clamped", tell how it is shown. */
const PROSE_NAME =
  /body|content|text|message|desc|summary|excerpt|snippet|abstract|comment|review|sig|bio|quote|answer|caption|teaser|intro|note|address|detail/;

function describeText(slot: Slot, texts: string[], members: ReadonlySet<Block>, settings: DateSettings): Description {
  const machineTimes = blocksOf(slot).map(({ node }) => node.getAttribute('datetime') ?? '');
  const { options, label } = guessType(machineTimes.every(Boolean) ? machineTimes : texts, settings);
  const recordMarks = sharedMarks([...slot.blocks.keys()]);
  const marked = markedName(slot, new Set(recordMarks.flatMap(({ word }) => wordsOf(word.split('__')[0]).slice(0, 2))));
  const length = mean(texts, (text) => text.length);
  const isAuthor =
    !label &&
    !options.type &&
    !/author|user|last/.test(marked ?? '') &&
    !texts.some((text) => / \d/.test(text)) &&
    isPerson(slot);
  // "old_price" says more than "price", which says more than any other class.
  const told = label && !marked?.split('_').includes(label) ? label : marked;
  const own = isAuthor ? 'author' : length > 100 && !label && !PROSE_NAME.test(told ?? '') ? undefined : told;
  const fallback = length > 60 ? 'description' : 'text';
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
  const roots = alignRecords(records, group.tail, members);
  for (const root of roots) findValues(root, found, false);
  const { title: shown = titleOfProduct(found, records.length), link } = findTitle(found, records.length);
  const isOwnLink = ({ slot, texts }: Value): boolean =>
    link ? slot === link : !isAboutPerson(slot) && distinct(texts) > records.length * 0.8;
  const url = found.find((value) => value.kind === 'link' && isOwnLink(value));
  const image = found.find(({ kind, texts }) => kind === 'image' && distinct(texts) > records.length * 0.3);
  const title = shown ? wholeTitle(shown, link) : titleOfImage(image, records.length);
  const price = presentPrice(roots[0], found);
  const rest = found.filter((value) => (value.kind === 'text' || value === image) && value !== shown);
  const values = withoutNoise([title ?? [], url ?? [], price ?? [], rest].flat(), records.length).slice(0, MAX_FIELDS);

  const describe = (value: Value): Description[] => {
    const { slot, kind, texts, attr } = value;
    if (value === title) return [{ name: writtenName(slot, members) ?? 'title', options: {} }];
    if (value === price) return [{ name: 'price', options: guessType(texts, settings).options }];
    if (attr) return [{ name: 'rating', options: guessType(texts, settings).options }];
    const counts = kind === 'text' ? guessCounts(texts, settings.locale) : [];
    if (counts.length > 0) return counts.map(({ label = 'number', options }) => ({ name: label, options }));
    const description = describeSlot(slot, kind, group.members, settings, hasBase);
    return [title && description.name === 'title' ? { ...description, name: 'label' } : description];
  };
  const fields = values.flatMap((value) => {
    const { slot, kind, attr } = value;
    const all = kind === 'text' && value !== title && slot.repeats.size >= Math.max(2, slot.blocks.size * 0.2);
    const select = slotSelector(slot, records, all);
    if (select === undefined) return [];
    return describe(value).map(({ name, options }) => ({
      name,
      isSparse: slot.blocks.size < records.length * 0.6,
      options: { ...(select && { select }), ...(attr && { attr }), ...(all && { all }), ...options },
    }));
  });
  const prices = fields.filter(({ name, isSparse }) => !isSparse && /(?:^|_)price$/.test(name));
  if (prices.length === 1) prices[0].name = 'price';
  // Of two that want the same name, the one that most records have gets it.
  const giveName = nameGiver();
  for (const field of fields.toSorted((a, b) => Number(a.isSparse) - Number(b.isSparse)))
    field.name = giveName(field.name);
  return Object.fromEntries(fields.map(({ name, options }) => [name, options]));
}
