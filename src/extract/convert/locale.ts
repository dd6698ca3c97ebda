import { memoize } from './memoize.js';

/** A tag in canonical form, or undefined if `Intl` does not know it: it would then use the machine's language. */
export const knownLocale = memoize((tag): string | undefined => {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag.trim().replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
});

export const languageOf = (locale: string | undefined): string | undefined => locale?.split('-')[0];

/** Tried for month names and relative dates that are neither in the page's language nor in English. */
export const COMMON_LANGUAGES = /* @__PURE__ */ 'de fr es it pt nl pl cs hr sv da fi ro hu tr ru uk id ja zh ko'.split(
  ' ',
);

const NOT_ASCII = /[^ -~]/;
const DIGIT = /\p{Nd}/u;

function digitValue(digit: string): string {
  // Unicode lays out every script's digits in runs of ten that start at zero.
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

/** The text with ASCII digits, signs and spaces in place of their variants, and without invisible marks. */
export function plainCharacters(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  return text
    .replace(/\p{Cf}|\ufe0f/gu, '')
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/(?![0-9])\p{Nd}/gu, digitValue)
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[’ʼ´٬]/g, "'")
    .replace(/\s+/g, ' ')
    .trim();
}
