import { COMMON_LANGUAGES, plainCharacters } from './locale.js';
import { memoize } from './memoize.js';

/** Lower case without the accents of Latin letters, which pages often drop. */
export function foldText(text: string): string {
  const lower = plainCharacters(text).toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower
    .normalize('NFD')
    .replace(/(?<=[a-zα-ω])\p{M}+/gu, '')
    .normalize('NFC');
}

/** The numbers and words of a folded text. */
export const splitWords = (text: string): string[] => text.match(/\d+|[\p{L}\p{M}]+/gu) ?? [];

/** Words that stand around a date and change nothing. */
const FILLERS =
  /^(?:on|at|the|of|st|nd|rd|th|posted|published|updated|edited|modified|created|added|joined|submitted|released|asked|answered|reviewed|retrieved|accessed|last|date|since|member|am|um|den|vom|der|seit|veroffentlicht|aktualisiert|erstellt|geschrieben|zuletzt|le|a|er|publiee?|poste|modifie|mise?|jour|depuis|de|del|el|las?|as|em|o|º|publicad[oa]|actualizad[oa]|atualizad[oa]|desde|il|alle|ore|pubblicato|aggiornato|op|om|geplaatst|gepubliceerd|kl|klo|d|r|roku|godz|dnia|w|v|pukul|г|года|р|року|в|о|опубликовано|обновлено|[年月日号년월일])$/;

export const isFiller = (word: string): boolean => FILLERS.test(word);

interface CalendarWords {
  months: Map<string, number>;
  weekdays: Set<string>;
}

const calendarWords = memoize((locale): CalendarWords => {
  const months = new Map<string, number>();
  const weekdays = new Set<string>();
  const wordsOf = (options: Intl.DateTimeFormatOptions, type: string, dates: number[]): string[][] => {
    const format = new Intl.DateTimeFormat(locale, { ...options, calendar: 'gregory', timeZone: 'UTC' });
    const names = dates.map((date) => format.formatToParts(date).find((part) => part.type === type)?.value ?? '');
    return names.map((name) => splitWords(foldText(name)));
  };
  const firsts = Array.from({ length: 12 }, (_, month) => Date.UTC(2024, month, 1));
  const week = Array.from({ length: 7 }, (_, day) => Date.UTC(2024, 0, day + 1));
  for (const style of ['long', 'short'] as const) {
    // Many languages inflect a month's name when a day stands beside it.
    for (const day of [undefined, 'numeric'] as const) {
      wordsOf({ month: style, day }, 'month', firsts).forEach((words, month) => {
        if (!words.some((word) => /\d/.test(word)))
          months.set(words.filter((word) => !isFiller(word)).join(''), month + 1);
      });
    }
    for (const word of wordsOf({ weekday: style }, 'weekday', week).flat()) weekdays.add(word);
  }
  if (locale.startsWith('de')) months.set('mrz', 3).set('maerz', 3).set('janner', 1);
  return { months, weekdays };
});

/** The months that a word names in these languages, in full or cut short. */
function monthsNamed(word: string, locales: readonly string[]): number[] {
  const found = locales.flatMap((locale) => {
    const { months } = calendarWords(locale);
    const exact = months.get(word);
    if (exact) return [exact];
    return word.length < 3 ? [] : [...months].filter(([name]) => name.startsWith(word)).map(([, month]) => month);
  });
  return [...new Set(found)];
}

export interface WordMeaning {
  /** From 1 to 12. */
  month?: number;
  weekday: boolean;
}

const meanings = memoize((key): WordMeaning | undefined => {
  const [word, locale] = key.split(' ');
  for (const locales of [[locale], ['en'], COMMON_LANGUAGES]) {
    const months = monthsNamed(word, locales);
    const weekday = locales.some((each) => calendarWords(each).weekdays.has(word)) || /^(?:tues|thurs?)$/.test(word);
    if (months.length === 1 || weekday) return { month: months.length === 1 ? months[0] : undefined, weekday };
  }
  return undefined;
});

/** What a word of a date means: in the page's language, else in English, else in all common languages alike. */
export const meaningOf = (word: string, locale = 'en'): WordMeaning | undefined => meanings(`${word} ${locale}`);
