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

function guessNumber(texts: string[], locale: string | undefined): TypeGuess | undefined {
  // Codes such as 00123 and long ids are names, though written in digits.
  if (texts.some((text) => text.length > 40 || /(?<![\d.,' ])0\d|\d{12}|^\p{Ll}+\d|\d[.-]\p{L}/u.test(text)))
    return undefined;
  const frames = texts.map((text) => text.replace(NUMBER, '').trim().toLowerCase());
  const money = texts.every((text) => MONEY.test(text));
  if (new Set(frames.map((frame) => frame.replace(/(?<=\p{L}{3})(?:ies|y|s|en|e)\b/gu, ''))).size > (money ? 3 : 1))
    return undefined;

  const outOf = texts.every((text) => /^\d(?:[.,]\d\d?)? ?(?:\/|\p{L}[\p{L} ]*) ?(?:5|10)\b/u.test(text));
  if (outOf) return { options: { type: 'number', pattern: '^[\\d.,]+' }, label: 'rating' };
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

/** A price that shares its element with other words. */
function guessPriceWithin(texts: string[], locale: string | undefined): TypeGuess | undefined {
  const sign = /\p{Sc}/u.exec(texts[0])?.[0].replace('$', '\\$');
  if (!sign || texts.some((text) => text.length > 80)) return undefined;
  for (const pattern of [`${sign} ?\\d(?:[\\d.,]*\\d)?`, `\\d[\\d.,]* ?${sign}`]) {
    const prices = texts.map((text) => text.match(new RegExp(pattern, 'g')) ?? []);
    const guess = prices.every(({ length }) => length === 1) && guessNumber(prices.flat(), locale);
    if (guess) return { options: { ...guess.options, pattern }, label: 'price' };
  }
  return undefined;
}

function guessDate(texts: string[], settings: DateSettings): TypeGuess | undefined {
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

/** The type that all of a field's values can be read as. */
export function guessType(values: string[], settings: DateSettings): TypeGuess {
  const nullIf = [...new Set(values.filter((text) => PLACEHOLDER.test(text)))];
  const texts = values.filter((text) => text && !PLACEHOLDER.test(text));
  if (texts.length > 0 && texts.every((text) => /^https?:\/\/\S+$/.test(text))) return { options: { type: 'url' } };
  if (!texts.some((text) => /\d/.test(text))) return { options: {} };
  // Without a "now", relative dates stay text. They must not pass for numbers: "5 hours ago" is not 5.
  const asDate = guessDate(texts, { ...settings, now: settings.now ?? new Date() });
  if (asDate && !guessDate(texts, settings)) return { options: {}, label: 'date' };
  const guess = asDate ?? guessNumber(texts, settings.locale);
  if (!guess) return guessPriceWithin(texts, settings.locale) ?? { options: {} };
  return nullIf.length > 0 ? { ...guess, options: { ...guess.options, nullIf } } : guess;
}
