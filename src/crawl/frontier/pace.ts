/** A wait this long would look like a hang, so the user is told of it. */
export const NOTABLE_WAIT_MS = 10_000;

const FIRST_PENALTY_MS = 100;
const MAX_PENALTY_MS = 5000;

/** How fast one host may be asked. It is plain data, as it is saved with the crawl. */
export interface Pace {
  /** The earliest time for the next request. */
  nextStart: number;
  /** Requests allowed in flight. It has a fraction while the host is recovering. */
  slots: number;
  /** Added time between requests, for a host that is overloaded even by one at a time. */
  penalty: number;
}

/** After a 429 or 503: a pause, then half as many requests at once or, if that is one already, longer gaps. */
export function slowDown(pace: Pace, pauseUntil: number): void {
  if (pace.slots < 2) pace.penalty = Math.min(Math.max(pace.penalty * 2, FIRST_PENALTY_MS), MAX_PENALTY_MS);
  pace.slots = Math.max(1, Math.floor(pace.slots / 2));
  pace.nextStart = Math.max(pace.nextStart, pauseUntil);
}

/** After any other answer: the gaps shrink first, and then a slot comes back with each full round of requests. */
export function recover(pace: Pace, concurrency: number): void {
  if (pace.penalty > 0) pace.penalty = pace.penalty > FIRST_PENALTY_MS / 4 ? pace.penalty / 2 : 0;
  else pace.slots = Math.min(concurrency, pace.slots + 1 / Math.floor(pace.slots));
}
