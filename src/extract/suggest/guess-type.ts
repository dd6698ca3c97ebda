import { type DateSettings, parseDateTime } from '../convert/date.js';
import { parseNumber } from '../convert/number.js';
import { Unreadable } from '../convert/unreadable.js';
import type { FieldOptions } from '../schema/types.js';

export interface TypeGuess {
  options: Pick<FieldOptions, 'type' | 'pattern' | 'nullIf'>;
  /** What the values say that they are: `price`, or `replies` for "12 replies". */
  label?: string;
}

const PLACEHOLDER = /^(?:[-–—?]+|n\/a)$/i;
const NUMBER = /\d(?:[\d.,'’ ]*\d)?[kKM]?/;
export const MONEY = /\p{Sc}|\b(?:USD|EUR|GBP|CHF|kr|Rs)\b|zł|Kč|руб|[円元원]/u;

/** "4.5/5" or "Rated 4.5 out of 5". */
export const RATING = /^(?:[\p{L}:]+ ){0,2}\d(?:[.,]\d\d?)? ?(?:\/|\p{L}[\p{L} ]*) ?(?:5|10)\b(?![/:]\d)/u;

function guessNumber(texts: string[], locale: string | undefined): TypeGuess | undefined {
  // Codes such as 00123 and long ids are names, though written in digits.
  if (texts.some((text) => text.length > 40 || /(?<![\d.,' ])0\d|\d{12}|^\p{Ll}+\d|\d[.-]\p{L}/u.test(text)))
    return undefined;
  const frames = texts.map((text) => text.replace(NUMBER, '').trim().toLowerCase());
  const money = texts.every((text) => MONEY.test(text));
  if (new Set(frames.map((frame) => frame.replace(/(?<=\p{L}{3})(?:ies|y|s|en|e)\b/gu, ''))).size > (money ? 3 : 1))
    return undefined;

  if (texts.every((text) => RATING.test(text)))
    return { options: { type: 'number', pattern: '\\d[\\d.,]*' }, label: 'rating' };
  const words =
    frames.reduce((longest, frame) => (frame.length > longest.length ? frame : longest)).match(/\p{L}{2,}/gu) ?? [];
  if (words.length > 2) return undefined;
  const [numbers, ints] = [false, true].map((whole) =>
    texts.map((text) => parseNumber(text, { whole, machine: false, locale })),
  );
  // As an int, a tie is always grouping. That is safe if the language agrees or, with none, for the commas of 1,944.
  const agrees = (text: string, i: number): boolean =>
    ints[i] === numbers[i] || (numbers[i] instanceof Unreadable && !text.includes('.'));
  const isCount =
    !money && texts.every((text, i) => typeof ints[i] === 'number' && agrees(text, i) && !/[.,]0\d?(?!\d)/.test(text));
  if (!isCount && numbers.some((number) => number instanceof Unreadable)) return undefined;
  const type = isCount ? 'int' : 'number';
  return { options: { type }, label: money ? 'price' : words.join(' ') || undefined };
}

/** Whether the first of a text's prices is the one to pay: the low end of a range, the new before the old, the gross before the net. */
function firstIsDue(text: string, [first, second]: string[]): boolean {
  if (!first || !second) return first !== undefined;
  const digits = (price: string): number => Number(price.replace(/\D/g, ''));
  return text.startsWith(first) && (digits(first) <= digits(second) || /\b(?:tax|vat|mwst)\b/i.test(text));
}

/** A price that shares its element with other words or prices. */
function guessPriceWithin(texts: string[], locale: string | undefined): TypeGuess | undefined {
  const sign = /\p{Sc}/u.exec(texts[0])?.[0].replace('$', '\\$');
  if (!sign || texts.some((text) => text.length > 80)) return undefined;
  // A sign between two amounts belongs to one of them only.
  const follows = /\d ?\p{Sc}(?!\d)/u.test(texts[0]);
  const pattern = follows ? `\\d+(?: \\d{3})*(?:[.,]\\d+)* ?${sign}` : `${sign} ?\\d(?:[\\d.,]*\\d)?`;
  const prices = texts.map((text): string[] => text.match(new RegExp(pattern, 'g')) ?? []);
  if (!prices.every((each, i) => firstIsDue(texts[i], each))) return undefined;
  const guess = guessNumber(
    prices.map(([first]) => first),
    locale,
  );
  return guess && { options: { ...guess.options, pattern }, label: 'price' };
}

function guessDate(texts: string[], settings: DateSettings): TypeGuess | undefined {
  // The first unknown word loads the month names of many languages, so what is plainly no date is not tried.
  if (texts.some((text) => /[%\p{Sc}]/u.test(text) || (text.match(/\p{L}+/gu)?.length ?? 0) > 6)) return undefined;
  if (
    !texts.every(
      (text) =>
        text.length < 60 && !/^\d+$|^\d\d?\.\d\d?\.\d\d?$/.test(text) && parseDateTime(text, settings) instanceof Date,
    )
  )
    return undefined;
  const hasTime = texts.some((text) => /\d:\d\d/.test(text) || !/\d\D+\d/.test(text));
  return { options: { type: hasTime ? 'datetime' : 'date' }, label: 'date' };
}

/** Counts that share one text, each with its word: "12 Replies 340 Views", or "Replies: 12 Views: 340". */
export function guessCounts(texts: string[], locale: string | undefined): TypeGuess[] {
  if (texts.some((text) => RATING.test(text))) return [];
  const count = '(\\d+(?:[.,]\\d+)*[kKM]?)';
  const forms: [RegExp, (word: string) => string][] = [
    [/(\p{L}{3,}): ?\d/gu, (word) => `${word}: ?${count}`],
    // The stem matches "1 reply" too.
    [/\d[kKM]? (\p{L}{3,})/gu, (word) => `${count} ${word.replace(/(?<=.{3})(?:ies|s|en|e)$/, '')}`],
  ];
  for (const [form, patternFor] of forms) {
    const longest = texts.reduce((most, text) => (text.length > most.length ? text : most), '');
    const words = longest.length < 80 ? [...longest.matchAll(form)].map(([, word]) => word) : [];
    if (words.length < 2 || words.length !== longest.match(/\p{L}{3,}/gu)?.length) continue;
    const guesses = words.flatMap((word): TypeGuess[] => {
      const pattern = patternFor(word);
      const expression = new RegExp(pattern);
      const counts = texts.map((text) => expression.exec(text)?.[1] ?? '');
      const guess = counts.every(Boolean) && guessNumber(counts, locale);
      return guess ? [{ options: { ...guess.options, pattern }, label: word }] : [];
    });
    if (guesses.length === words.length) return guesses;
  }
  return [];
}

/** Text that opens with the same label everywhere: "Location: Oslo". */
function guessLabelled(texts: string[]): TypeGuess | undefined {
  const label = /^(\p{L}[\p{L} ]{2,20}): ./u.exec(texts[0] ?? '')?.[1];
  const isShared = label && texts.length > 1 && texts.every((text) => text.startsWith(`${label}:`));
  return isShared ? { options: { pattern: ': (.+)' }, label } : undefined;
}

/** The type that all of a field's values can be read as. */
export function guessType(values: string[], settings: DateSettings): TypeGuess {
  const nullIf = [...new Set(values.filter((text) => PLACEHOLDER.test(text)))];
  const texts = values.filter((text) => text && !PLACEHOLDER.test(text));
  if (texts.length > 0 && texts.every((text) => /^https?:\/\/\S+$/.test(text))) return { options: { type: 'url' } };
  if (!texts.some((text) => /\d/.test(text))) return guessLabelled(texts) ?? { options: {} };
  // Without a "now", relative dates stay text. They must not pass for numbers: "5 hours ago" is not 5.
  const asDate = guessDate(texts, { ...settings, now: settings.now ?? new Date() });
  if (asDate && !guessDate(texts, settings)) return { options: {}, label: 'date' };
  const guess = asDate ?? guessNumber(texts, settings.locale);
  if (!guess) return guessPriceWithin(texts, settings.locale) ?? guessLabelled(texts) ?? { options: {} };
  return nullIf.length > 0 ? { ...guess, options: { ...guess.options, nullIf } } : guess;
}
