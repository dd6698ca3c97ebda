import { languageOf } from './locale.js';
import { memoize } from './memoize.js';
import { Unreadable } from './unreadable.js';

/** Words that multiply the number before them, by their power of ten. */
const WORDS: readonly [number, RegExp][] = [
  [
    3,
    /^(?:thousands?|tsd|tausend|mil|mille|mila|duizend|tys|tis|tusen|tkr|teur|ribu|rb|bin|nghìn|тыс|тис|тысяч[аи]?)$/,
  ],
  [2, /^hundred$/],
  [5, /^(?:lakhs?|lacs?)$/],
  [
    6,
    /^(?:mn|mio|mill|mln|mkr|milj|millions?|millionen|mill[oó]n|millones|milh(?:ão|ões)|milion[eiyů]?|milionów|miljoen|miljoner|millioner|milyon|juta|jt|triệu|млн|миллион(?:а|ов)?)$/,
  ],
  [7, /^(?:crores?|cr)$/],
  [9, /^(?:bn|mrd|mld|mds?|milliarde?[ns]?|miliard[oiy]?|miljard|milyar|bilh(?:ão|ões)|tỷ|млрд|миллиард(?:а|ов)?)$/],
  [12, /^(?:tn|trillions?|billionen|billones|billón|трлн)$/],
];
/** What makes letters the start of something longer: `m²`, `T-shirt`, `B&B`. */
const GOES_ON = /^(?:[-&]?[\p{L}\p{M}]|[²³\d])/u;
const IDEOGRAPHS: Record<string, number> = {
  百: 2,
  千: 3,
  천: 3,
  万: 4,
  萬: 4,
  만: 4,
  億: 8,
  亿: 8,
  억: 8,
  兆: 12,
  조: 12,
};

/** What a language writes after a shortened number, longest first: `ezer` and `E` in Hungarian. */
const endingsOf = memoize((locale): [ending: string, power: number][] => {
  const endings = new Map<string, number>();
  for (const compactDisplay of ['long', 'short'] as const) {
    const format = new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay, numberingSystem: 'latn' });
    for (let exponent = 3; exponent <= 12; exponent++) {
      // Between them these take every plural form.
      for (const count of [1, 1.5, 2, 3, 5]) {
        const [, digits, ending] =
          /^(\d+)[.,\d]*\s?([\p{L}\p{M}\s]+)/u.exec(format.format(count * 10 ** exponent)) ?? [];
        const written = ending?.trim().replace(/\s/g, ' ');
        if (written) endings.set(written.length > 1 ? written.toLowerCase() : written, exponent - digits.length + 1);
      }
    }
  }
  return [...endings].sort(([a], [b]) => b.length - a.length);
});

const unitOrMultiple = (letters: string): Unreadable =>
  new Unreadable(`ends in "${letters}", a unit or a multiple. Pick out the digits with "pattern".`, 'ambiguous');

function localMagnitude(text: string, locale: string): number | Unreadable | undefined {
  const lower = text.toLowerCase();
  for (const [ending, power] of endingsOf(locale)) {
    if (!(ending.length > 1 ? lower : text).startsWith(ending)) continue;
    const rest = text.slice(ending.length);
    // Thai has no spaces between words.
    if (GOES_ON.test(rest) && languageOf(locale) !== 'th') continue;
    // In Finnish "2 t." is two thousand, and "2 t" two tonnes.
    return /^[a-jl-z]$/.test(ending) && rest[0] !== '.' ? unitOrMultiple(ending) : power;
  }
  return undefined;
}

function letterMagnitude(letter: string, attached: boolean, money: boolean): number | Unreadable {
  if (letter === 'k' || (letter === 'K' && (attached || money))) return 3;
  if ((letter === 'M' && attached) || (money && /[mM]/.test(letter))) return 6;
  if (money && /[bB]/.test(letter)) return 9;
  if (money && letter === 'T') return 12;
  const mayMultiply = letter === 'M' || (attached && /[mbB]/.test(letter)) || (money && letter === 'L');
  return mayMultiply ? unitOrMultiple(letter) : 0;
}

/** The power of ten that the text after a number stands for: 3 in `1.2k views`, 0 in `1.2 kg`. */
export function magnitudeOf(after: string, money: boolean, locale: string | undefined): number | Unreadable {
  const ideographs = /^ ?([百千천万萬만億亿억兆조]+)(?![米克瓦卡葉각])/.exec(after)?.[1];
  if (ideographs) return [...ideographs].reduce((power, ideograph) => power + IDEOGRAPHS[ideograph], 0);

  const match = /^( ?)([\p{L}\p{M}]+)(?= (\p{L}+)|)/u.exec(after);
  if (!match) return 0;
  const [whole, space, written, next] = match;
  const language = languageOf(locale) ?? 'en';
  const local = locale && language !== 'en' ? localMagnitude(after.trimStart(), locale) : undefined;
  if (local !== undefined) return local;
  if (GOES_ON.test(after.slice(whole.length))) return 0;
  if (language === 'zh' && /^[wW]$/.test(written)) return unitOrMultiple(written);
  if (written.length === 1) return letterMagnitude(written, !space, money);

  const word = written.toLowerCase();
  if (/^billions?$/.test(word)) return 9;
  if (written === 'MM' && money) return 6;
  if (word === 'mil' && language !== 'es' && language !== 'pt') {
    return new Unreadable('has "mil": a thousand, a million or a unit. Set "locale" in the schema.', 'ambiguous');
  }
  if (word === 'mil' && /^mil[lh]/.test(next ?? '')) return 9;
  if (word === 'bin' && language !== 'tr') return 0;
  return WORDS.find(([, words]) => words.test(word))?.[0] ?? 0;
}
