import { foldText, isFiller, splitWords } from './date-words.js';
import { memoize } from './memoize.js';
import { DAY, fromWallClock, HOUR, MINUTE, toWallClock, type Zone } from './time-zone.js';

const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
type Unit = (typeof UNITS)[number];

/** A distance from now. It is negative for the past. */
export interface Shift {
  unit: Unit;
  count: number;
  /** "Yesterday" is a day, like any date with no time. "1 day ago" is this time yesterday. */
  namesDay?: boolean;
}

/** Between them these take every plural form. */
const SAMPLE_COUNTS = [1, 2, 3, 5, 11, 21, 100];
const ONE = /^(?:an?|one|eine[mr]?|une?|un[ao]|uma?|een|en|ett|et|bir)$/;
const ROUGHLY = /^(?:about|around|approx|etwa|ca|environ|circa|cerca|около|约|約)$/;

/** What pages write and `Intl` does not. */
const EXTRA_PHRASES: Record<string, [Unit, number, string][]> = {
  en: [
    ['second', 0, 'just now|right now|moments ago|a moment ago|seconds ago|a few seconds ago|less than a minute ago'],
    ['second', -1, '1 secs ago'],
    ['minute', -1, '1 mins ago'],
    ['hour', -1, '1 hrs ago'],
    ['week', -1, '1 wks ago'],
    ['month', -1, '1 mos ago'],
    ['year', -1, '1 yrs ago'],
  ],
  de: [['second', 0, 'gerade eben|soeben|vor wenigen Sekunden']],
  fr: [['second', 0, "à l'instant|il y a quelques secondes"]],
  es: [['second', 0, 'ahora mismo|justo ahora|hace un momento|hace unos segundos']],
  pt: [['second', 0, 'agora mesmo']],
  ru: [['second', 0, 'только что']],
  zh: [['second', 0, '刚刚|剛剛']],
  ja: [['second', 0, 'たった今']],
};

/** A phrase with `#` in place of its count, and the count. */
function toTemplate(folded: string): { template: string; count: number } {
  let count = 1;
  let template = '';
  const words = splitWords(folded);
  const hasDigits = /\d/.test(folded);
  words.forEach((word, index) => {
    // "a" is a count in "a day ago", but not in "il y a un jour" or "ayer a las".
    const isOne =
      !hasDigits && ONE.test(word) && words[index - 1] !== 'y' && !/^(?:las?|)$/.test(words[index + 1] ?? '');
    // Without its "em", "em 3 dias" would be the same as a length of time.
    const isDirection =
      /^(?:em|om?)$/.test(word) && (/\d/.test(words[index + 1] ?? '') || ONE.test(words[index + 1] ?? ''));
    if (/\d/.test(word)) count = Number(word);
    if (/\d/.test(word) || isOne) template += '#';
    else if (
      !ROUGHLY.test(word) &&
      (!isFiller(word) || isDirection || /^(?:last|jour|[dwгр年月日년월일])$/.test(word) || template.endsWith('#'))
    ) {
      template += word;
    }
  });
  return { template, count };
}

const phrasesOf = memoize((locale) => {
  const phrases = new Map<string, Shift>();
  const add = (phrase: string, unit: Unit, count: number): void => {
    const { template } = toTemplate(foldText(phrase));
    // Narrow forms such as "-3 d" have lost their sign by now.
    if (/^[-+−]/.test(phrase) || phrases.has(template)) return;
    phrases.set(template, { unit, count: template.includes('#') ? Math.sign(count) : count });
  };
  for (const style of ['long', 'short', 'narrow'] as const) {
    const counted = new Intl.RelativeTimeFormat(locale, { style });
    for (const unit of UNITS) {
      for (const count of SAMPLE_COUNTS.flatMap((count) => [-count, count]))
        add(counted.format(count, unit), unit, count);
    }
  }
  // "Yesterday" names a day. "Last month" does not, so it is left out.
  const named = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
  for (const count of [-2, -1, 0, 1, 2]) add(named.format(count, 'day'), 'day', count);
  add(named.format(0, 'second'), 'second', 0);
  for (const [unit, count, list] of EXTRA_PHRASES[locale.split('-')[0]] ?? []) {
    for (const phrase of list.split('|')) add(phrase, unit, count);
  }
  return phrases;
});

/** Reads a folded phrase such as "5 hours ago" or "gestern" in the first of the languages that knows it. */
export function parseShift(folded: string, locales: readonly string[]): Shift | undefined {
  const { template, count } = toTemplate(folded.replace(/\blast (?=updated|edited|modified)/, ''));
  if (!template || template.includes('##')) return undefined;
  for (const locale of locales) {
    const shift = phrasesOf(locale).get(template);
    if (shift)
      return {
        unit: shift.unit,
        count: shift.count * count,
        namesDay: shift.unit === 'day' && !template.includes('#'),
      };
  }
  return undefined;
}

const LENGTHS = { second: 1000, minute: MINUTE, hour: HOUR, day: DAY, week: 7 * DAY };

/** The instant that lies `shift` from `now`. Days and longer units follow the zone's calendar. */
export function applyShift(now: number, { unit, count }: Shift, zone: Zone): number {
  if (unit === 'second' || unit === 'minute' || unit === 'hour') return now + count * LENGTHS[unit];
  const date = new Date(toWallClock(now, zone));
  if (unit === 'day' || unit === 'week') return fromWallClock(date.getTime() + count * LENGTHS[unit], zone);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + count * (unit === 'year' ? 12 : 1));
  // A month before 31 March is the last day of February.
  if (date.getUTCDate() !== day) date.setUTCDate(0);
  return fromWallClock(date.getTime(), zone);
}
