import { signal } from '@preact/signals';
import type { Crawl, Job } from '../../shapes.js';
import { goTo } from '../route.js';
import { requestJson } from '../service/api.js';

/** The secret of a webhook that has just been set. The service tells it only once. */
export const newSecret = signal<{ job: Job; secret: string } | undefined>(undefined);

export async function runJob({ id }: Pick<Job, 'id'>): Promise<void> {
  const crawl = await requestJson<Crawl>(`jobs/${id}/run`, { method: 'POST' });
  goTo('runs', crawl.id);
}
