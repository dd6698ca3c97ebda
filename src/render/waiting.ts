import { sleep } from '../http/abort.js';
import type { PageClock } from './page-clock.js';
import { ignoreReplaced, type PageView } from './page-view.js';
import type { Shortfalls } from './shortfalls.js';
import type { PendingRequests } from './traffic/pending-requests.js';

/** What waiting needs of an open page. */
export interface WaitSettings {
  view: PageView;
  pending: PendingRequests;
  clock: PageClock;
  shortfalls: Shortfalls;
  maxWait: number;
  signal: AbortSignal;
}

/** A page is at rest when two looks this far apart find nothing under way and nothing changed. */
const QUIET_MS = 25;
const NETWORK_POLL_MS = 5;
/** Tickers and carousels never rest, so timers and changes alone hold a page up for no longer than this. */
const RESTLESS_MS = 2000;

/** Waits until a page has loaded, has its answers, has run its short timers and has stopped changing. */
export async function settle(settings: WaitSettings): Promise<void> {
  const { view, pending, clock, maxWait, signal } = settings;
  const end = clock.now() + maxWait;
  let restless = 0;
  let last: string | undefined;
  for (;;) {
    while (pending.urls.length > 0 && clock.now() < end) await sleep(NETWORK_POLL_MS, signal);
    const start = clock.now();
    const activity = await view.activity();
    const isParsed = activity !== undefined && activity.readyState !== 'loading';
    if (isParsed && start >= end) return giveUp(settings);
    const isIdle = isParsed && pending.urls.length === 0;
    const state = isIdle ? `${activity.changes} ${pending.changes} ${activity.readyState}` : undefined;
    const isAtRest = isIdle && activity.readyState === 'complete' && activity.timers === 0 && activity.hasDrawn;
    if (isIdle && (restless > RESTLESS_MS || (isAtRest && state === last))) return;
    last = activity?.timers === 0 ? state : undefined;
    await sleep(isIdle ? QUIET_MS : NETWORK_POLL_MS, signal);
    // Time in which the page's process gave no answer does not count, since its timers did not run either.
    if (isIdle) restless += QUIET_MS;
  }
}

/** Waits until no request has been under way for `quiet` milliseconds. */
export async function awaitNetwork(settings: WaitSettings, quiet: number): Promise<void> {
  const { pending, clock, maxWait, signal } = settings;
  const end = clock.now() + maxWait + quiet;
  let { changes } = pending;
  for (let since = clock.now(); clock.now() - since < quiet || pending.urls.length > 0; ) {
    if (clock.now() >= end) return giveUp(settings);
    await sleep(NETWORK_POLL_MS, signal);
    if (pending.urls.length > 0 || pending.changes !== changes) since = clock.now();
    changes = pending.changes;
  }
}

/** Asks until there is an answer, for at most `milliseconds`. Null means that there was none. */
export async function poll<T>(
  { clock, signal }: WaitSettings,
  milliseconds: number,
  ask: () => Promise<T | null>,
): Promise<T | null> {
  for (const end = clock.now() + milliseconds; ; await sleep(QUIET_MS, signal)) {
    const answer = (await ask().catch(ignoreReplaced)) ?? null;
    if (answer !== null || clock.now() >= end) return answer;
  }
}

function giveUp({ pending, shortfalls, maxWait }: WaitSettings): void {
  const [url] = pending.urls;
  pending.clear();
  if (url === undefined) return;
  const message = `The page was read while it still waited for ${url}, after ${maxWait} ms. The limit is set by "maxWait".`;
  shortfalls.add('not_settled', message, true);
}
