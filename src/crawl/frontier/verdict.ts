import type { CrawlFailure } from '../events.js';
import type { CrawlPlan } from '../plan.js';
import type { Progress } from './progress.js';

/** Why a crawl that has ended is not a success, if it is not. */
export function failureOf(plan: CrawlPlan, progress: Progress): CrawlFailure | undefined {
  if (progress.unexpected > 0) {
    const pages = progress.unexpected === 1 ? '1 page' : `${progress.unexpected} pages`;
    const message = `${pages} failed "expect" (${plan.options.expect}). Has a login run out?`;
    return { code: 'expect_failed', message };
  }
  if (!progress.startRead) {
    return { code: 'start_failed', message: progress.startProblem ?? 'No start URL could be read.' };
  }
  const counts = new Map(progress.tables);
  const short = plan.tables.find(({ name, minRecords }) => (counts.get(name) ?? 0) < minRecords);
  if (!short) return undefined;
  const message = `The table "${short.name}" got ${counts.get(short.name) ?? 0} records, and "minRecords" is ${short.minRecords}. Has the site changed?`;
  return { code: 'too_few_records', message };
}
