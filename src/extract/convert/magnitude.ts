import { languageOf } from './locale.js';
import { Unreadable } from './unreadable.js';

/** Words that multiply the number before them, by their power of ten. */
const WORDS: readonly [number, RegExp][] = [
  [
    3,
    /^(?:thousands?|tsd|tausend|mil|mille|mila|duizend|tys|tis|tusen|tkr|teur|ribu|rb|bin|nghìn|тыс|тис|тысяч[аи]?)$/,
  ],
  [5, /^(?:lakhs?|lacs?)$/],
  [
    6,
    /^(?:mn|mio|mill|mln|mkr|milj|millions?|millionen|mill[oó]n|millones|milh(?:ão|ões)|milion[eiyů]?|milionów|miljoen|miljoner|millioner|milyon|juta|jt|triệu|млн|миллион(?:а|ов)?)$/,
  ],
  [7, /^(?:crores?|cr)$/],
  [9, /^(?:bn|mrd|mld|mds?|milliarde?[ns]?|miliard[oiy]?|miljard|milyar|bilh(?:ão|ões)|tỷ|млрд|миллиард(?:а|ов)?)$/],
  [12, /^(?:tn|trillions?|billionen|billones|billón|трлн)$/],
];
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
const SHORT_FOR_MILLION = ['cs', 'sk', 'ro', 'hr', 'sl', 'sr'];

function letterMagnitude(letter: string, attached: boolean, money: boolean): number | Unreadable {
  if (letter === 'k' || (letter === 'K' && (attached || money))) return 3;
  if (letter === 'M' || (letter === 'm' && money)) return 6;
  if (money && /[bB]/.test(letter)) return 9;
  if (money && letter === 'T') return 12;
  if (!attached || !/[mbB]/.test(letter)) return 0;
  return new Unreadable(`ends in "${letter}", a unit or a multiple. Pick out the digits with "pattern".`, 'ambiguous');
}

/** The power of ten that the text after a number stands for: 3 in `1.2k views`, 0 in `1.2 kg`. */
export function magnitudeOf(after: string, money: boolean, locale: string | undefined): number | Unreadable {
  const ideographs = /^ ?([百千천万萬만億亿억兆조]+)(?![米克瓦卡])/.exec(after)?.[1];
  if (ideographs) return [...ideographs].reduce((power, ideograph) => power + IDEOGRAPHS[ideograph], 0);

  const match = /^( ?)(\p{L}+)(?![²³\d])(?: (\p{L}+))?/u.exec(after);
  if (!match || /^\p{L}/u.test(after.slice(match[1].length + match[2].length))) return 0;
  const [, space, written, next] = match;
  if (written.length === 1) return letterMagnitude(written, !space, money);

  const word = written.toLowerCase();
  const language = languageOf(locale) ?? 'en';
  if (/^billions?$/.test(word)) return language === 'de' || language === 'fr' ? 12 : 9;
  if (word === 'mi' || word === 'bi') return language === 'pt' ? (word === 'mi' ? 6 : 9) : 0;
  if (word === 'mil' && SHORT_FOR_MILLION.includes(language)) return 6;
  if (word === 'mil' && language !== 'es' && language !== 'pt') {
    return new Unreadable('has "mil": a thousand, a million or a unit. Set "locale" in the schema.', 'ambiguous');
  }
  if (word === 'mil' && /^mil[lh]/.test(next ?? '')) return 9;
  if (word === 'bin' && language !== 'tr') return 0;
  return WORDS.find(([, words]) => words.test(word))?.[0] ?? 0;
}
