import { plainCharacters } from './locale.js';
import { magnitudeOf } from './magnitude.js';
import { memoize } from './memoize.js';
import { Unreadable } from './unreadable.js';

export interface NumberSettings {
  /** Only a whole number will do. */
  whole: boolean;
  /** The text comes from a place that is meant for programs, where a point is a decimal point. */
  machine: boolean;
  locale: string | undefined;
}

/** Most prices and counts: no grouping, and too few decimals to be taken for it. */
const SIMPLE = /^[$£€]?(\d{1,13})(?:[.,](\d\d?))?(?: ?€)?$/;
const MACHINE = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const DIGITS = /(?:(?<![\p{L}\d.,])[.,])?\d+(?:[.,'٫]\d+| \d{3}(?!\d))*/u;
const GROUPED = /^[1-9]\d{0,2}(?:(?:_\d{3})+|(?:_\d\d)+_\d{3})$/;
const TIE = /^[1-9]\d{0,2}[.,]\d{3}$/;
const CURRENCY = /\p{Sc}|\b(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN|CZK|BRL|Rs|kr)\b|zł|Kč/u;
const MINUS = /(?:^- ?|(?<![\p{L}-])-)(?:[A-Z]{0,3}\p{Sc} ?|[A-Z]{3} ?)?$|(?:\p{Sc}|\b(?:USD|EUR|GBP|CHF)) ?- ?$/u;

const separatorsOf = memoize((locale) => {
  const parts = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(1234567.5);
  const find = (type: string): string => parts.find((part) => part.type === type)?.value ?? '';
  return { decimal: find('decimal'), group: find('group') };
});

interface Written {
  before: string;
  digits: string;
  after: string;
}

/** Whether the one separator of `1.250` or `1,250` is the decimal one. Undefined if nothing says. */
function breakTie(
  { before, digits, after }: Written,
  { whole, locale }: NumberSettings,
  power: number,
): boolean | undefined {
  const separator = digits[digits.length - 4];
  if (whole && power === 0) return false;
  if (separator === ',' && /(?:(?<!R)\$|[£¥₹₩￥]|Rs\.?) ?-?$/.test(before)) return false;
  if (locale) {
    const { decimal, group } = separatorsOf(locale);
    // Where digits are grouped by apostrophes, a comma is foreign and could be either.
    return separator === decimal || (/['’]/.test(group) ? undefined : false);
  }
  // The place of the currency sign tells the convention: €1,299 and 1.299 €.
  const grouping = separator === ',' ? before.endsWith('€') : /^(?:,-| ?(?:€|EUR|kr|zł|Kč|₫))/.test(after);
  return grouping ? false : undefined;
}

/** The digits with a decimal point and no grouping. */
function toMachineFormat(written: Written, settings: NumberSettings, power: number): string | Unreadable {
  const { digits } = written;
  let point = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','), digits.lastIndexOf('٫'));
  if (TIE.test(digits)) {
    const decimal = breakTie(written, settings, power);
    if (decimal === undefined) return tie(digits, settings.locale);
    if (!decimal) point = -1;
  } else if (point >= 0 && digits.indexOf(digits[point]) < point) point = -1;

  const whole = point < 0 ? digits : digits.slice(0, point);
  const fraction = point < 0 ? '' : digits.slice(point + 1).replaceAll(' ', '');
  const separator = /\D/.exec(whole)?.[0];
  if (/\D/.test(fraction) || (separator && !GROUPED.test(whole.replaceAll(separator, '_')))) {
    return new Unreadable('is not one number: its digits are not in groups of three.');
  }
  return `${separator ? whole.replaceAll(separator, '') : whole}.${fraction}`;
}

function tie(digits: string, locale: string | undefined): Unreadable {
  const readings = [digits.replace(/\D/, ''), Number(digits.replace(',', '.'))];
  const [german, english] = digits.includes('.') ? readings : readings.reverse();
  const cause = locale ? `${locale} writes neither` : 'the page names no language';
  return new Unreadable(
    `is ${german} in German and ${english} in English, and ${cause}. Set "locale" in the schema.`,
    'ambiguous',
  );
}

function isNegative({ before, digits, after }: Written, money: boolean): boolean {
  if (MINUS.test(before)) return true;
  // Accounts write a loss as 12.50- or ($12.50). Without the cents or the sign, 12- is a price and (12) a count.
  if (after === '-' && /[.,]\d\d$/.test(digits)) return true;
  return money && /^\p{Sc}? ?\(\p{Sc}? ?$/u.test(before) && /^ ?\p{Sc}?\)$/u.test(after);
}

/** Checks that a value is what the field's type promises. */
export function checkNumber(value: number, whole: boolean): number | Unreadable {
  if (whole && Number.isFinite(value) && !Number.isInteger(value)) {
    return new Unreadable('is not a whole number. Use the type "number".');
  }
  if (whole ? !Number.isSafeInteger(value) : !Number.isFinite(value)) {
    return new Unreadable('is too large to be held exactly. Use the type "text".');
  }
  return value === 0 ? 0 : value;
}

/** Reads the one number in a text, as pages write it. */
export function parseNumber(text: string, settings: NumberSettings): number | Unreadable {
  const simple = SIMPLE.exec(text);
  if (simple) return checkNumber(Number(simple[2] ? `${simple[1]}.${simple[2]}` : simple[1]), settings.whole);

  const plain = plainCharacters(text).replace(/(?<=\d)€(?=\d\d(?!\d))/, ',');
  if (MACHINE.test(plain) && (settings.machine || /e/i.test(plain))) return checkNumber(Number(plain), settings.whole);

  const match = DIGITS.exec(plain);
  if (!match) return new Unreadable('is not a number. If it stands for no value, list it in "nullIf".');
  const written = {
    before: plain.slice(0, match.index),
    digits: match[0],
    after: plain.slice(match.index + match[0].length),
  };
  if (/[\d¼-¾⅐-⅞]|^[²³¹⁰-⁹]/.test(written.after.replace(/(?<![\p{L}])(?:[ckm]?m|ft)[23](?!\d)/gu, ''))) {
    return new Unreadable('holds more than one number. Pick one with "pattern".');
  }

  const money = CURRENCY.test(written.before) || CURRENCY.test(written.after);
  const power = written.after ? magnitudeOf(written.after, money, settings.locale) : 0;
  if (power instanceof Unreadable) return power;
  const digits = toMachineFormat(written, settings, power);
  if (digits instanceof Unreadable) return digits;
  return checkNumber(Number(`${isNegative(written, money) ? '-' : ''}${digits}e${power}`), settings.whole);
}
