import { memoize } from './memoize.js';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** An IANA name, or a fixed offset from UTC in milliseconds. */
export type Zone = string | number;

/** Abbreviations with one common meaning. IST, for one, has three. */
const ABBREVIATIONS = new Map<string, Zone>(
  Object.entries({
    ...{
      z: 0,
      ut: 0,
      utc: 0,
      gmt: 0,
      wet: 0,
      west: 1,
      bst: 1,
      cet: 1,
      cest: 2,
      mez: 1,
      mesz: 2,
      eet: 2,
      eest: 3,
      msk: 3,
    },
    ...{
      est: -5,
      edt: -4,
      cst: -6,
      cdt: -5,
      mst: -7,
      mdt: -6,
      pst: -8,
      pdt: -7,
      akst: -9,
      akdt: -8,
      hst: -10,
      brt: -3,
    },
    ...{ sast: 2, wib: 7, hkt: 8, sgt: 8, awst: 8, jst: 9, kst: 9, acst: 9.5, aest: 10, aedt: 11, nzst: 12, nzdt: 13 },
    ...{ et: 'America/New_York', ct: 'America/Chicago', mt: 'America/Denver', pt: 'America/Los_Angeles' },
  }),
);

export function zoneOfAbbreviation(name: string, language: string | undefined): Zone | undefined {
  const zone = name === 'cst' && language === 'zh' ? 8 : ABBREVIATIONS.get(name);
  return typeof zone === 'number' ? zone * HOUR : zone;
}

const offsetFormat = memoize((timeZone) => new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }));

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(offsetFormat(name));
  } catch {
    return false;
  }
}

/** Reads `+2`, `-0530` or `+05:30` as milliseconds. */
export function parseOffset(text: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /([+-])(\d\d?)(?::?(\d\d))?(?::(\d\d))?$/.exec(text) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * 1000);
}

function offsetAt(instant: number, zone: Zone): number {
  return typeof zone === 'number' ? zone : parseOffset(offsetFormat(zone).format(instant).replace('−', '-'));
}

/** What a clock in the zone shows at an instant, as the UTC time with the same digits. */
export const toWallClock = (instant: number, zone: Zone): number => instant + offsetAt(instant, zone);

/** The inverse. A time that occurs twice is the first, and one that the clocks skip is moved on. */
export function fromWallClock(wallClock: number, zone: Zone): number {
  const earlier = offsetAt(wallClock - DAY, zone);
  if (offsetAt(wallClock - earlier, zone) === earlier) return wallClock - earlier;
  const later = offsetAt(wallClock + DAY, zone);
  return wallClock - (offsetAt(wallClock - later, zone) === later ? later : earlier);
}
