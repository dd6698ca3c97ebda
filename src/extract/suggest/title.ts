import { isPerson, markedName } from './field-names.js';
import { MONEY } from './guess-type.js';
import { sharedMarks } from './record-selector.js';
import { blocksOf, type Slot } from './slots.js';
import { mean } from './survey.js';
import { distinct, type Value } from './values.js';

const isHeading = (slot: Slot | undefined): boolean =>
  slot !== undefined && (/^h\d$/.test(blocksOf(slot)[0].tag) || isHeading(slot.parent));

export const isAboutPerson = (slot: Slot): boolean =>
  isPerson(slot) || /author|member|avatar|profile/.test(markedName(slot, new Set()) ?? '');

/** The text that names a record: in a heading, or else the longest that links somewhere. */
export function findTitle(values: Value[], count: number): { title?: Value; link?: Slot } {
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
    // A post's permanent link is often its time.
    if (mean(texts, (text) => Number(/\d:\d\d/.test(text))) > 0.8 && length < 20) return 0;
    if (isAboutPerson(slot) || length < 4 || length > 250 || !(isHeading(slot) || named || linkOf(slot))) return 0;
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

/** A title that is cut short on the page is often whole in the `title` of its link. */
export function wholeTitle(title: Value, link: Slot | undefined): Value {
  const labels = link ? blocksOf(link).map(({ node }) => node.getAttribute('title', '').trim()) : [];
  const isCut = title.texts.some((text) => /(?:\.\.\.|…)$/.test(text));
  const agree =
    labels.length === title.texts.length &&
    title.texts.every((text, i) => labels[i].startsWith(text.replace(/ ?(?:\.\.\.|…)$/, '')));
  return link && isCut && agree ? { slot: link, kind: 'text', texts: labels, attr: 'title' } : title;
}

/** A product's name may be neither a heading nor a link. It is then the first text that is no mere label or number. */
export function titleOfProduct(values: Value[], count: number): Value | undefined {
  const hasPrice = values.some(
    ({ kind, texts }) => kind === 'text' && texts.every((text) => MONEY.test(text) && text.length < 30),
  );
  const isName = ({ kind, texts, slot, attr }: Value): boolean =>
    kind === 'text' &&
    !attr &&
    distinct(texts) > count * 0.8 &&
    texts.every((text) => text.length < 200) &&
    mean(texts, (text) => text.replace(/\P{L}/gu, '').length) > 15 &&
    !markedName(slot, new Set());
  return hasPrice ? values.find(isName) : undefined;
}

/** Where a record shows only a picture, its `alt` names it. */
export function titleOfImage(image: Value | undefined, count: number): Value | undefined {
  if (!image || isAboutPerson(image.slot)) return undefined;
  const texts = blocksOf(image.slot).map(({ node }) => node.getAttribute('alt', '').trim());
  const isTelling = distinct(texts) > count * 0.8 && mean(texts, ({ length }) => length) > 15;
  return isTelling ? { slot: image.slot, kind: 'text', texts, attr: 'alt' } : undefined;
}
