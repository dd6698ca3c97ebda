import { ApiError } from './api-error.js';
import type { Schedule } from './shapes.js';

/** Gives the first time of a schedule after `now`, or null if there is none. */
export type NextRun = (schedule: Schedule, now: number) => number | null;

export async function loadNextRun(): Promise<NextRun> {
  const { Cron } = await import('croner');
  return ({ cron, timeZone }, now) => new Cron(cron, { timezone: timeZone }).nextRun(new Date(now))?.getTime() ?? null;
}

export async function checkSchedule(schedule: Schedule): Promise<void> {
  const invalid = (field: keyof Schedule, problem: string): ApiError =>
    new ApiError('invalid_request', `schedule.${field}: ${JSON.stringify(schedule[field])} ${problem}.`);
  try {
    new Intl.DateTimeFormat('en', { timeZone: schedule.timeZone });
  } catch {
    throw invalid('timeZone', 'is not a time zone. Use an IANA name, such as Europe/Berlin');
  }
  const nextRun = await loadNextRun();
  let first: number | null;
  try {
    first = nextRun(schedule, Date.now());
  } catch (error) {
    throw invalid('cron', `is not a cron pattern (${(error as Error).message.replace(/^CronPattern: |\.$/g, '')})`);
  }
  if (first === null) throw invalid('cron', 'never comes');
}
