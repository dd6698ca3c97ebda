import { openStateFile } from '#runtime/crawl-files';
import { InvalidOption } from '../errors.js';
import { Engine } from './engine.js';
import type { CrawlEvent, LoggedEvent } from './events.js';
import { loadFetcherParts } from './fetcher.js';
import type { CrawlOptions } from './options/types.js';
import { type CrawlPlan, planCrawl } from './plan.js';
import { MemoryStore } from './store/memory-store.js';

/** Opens a crawl's store, runs it, and gives its events in batches. */
export async function* runPlan(plan: CrawlPlan, onStart: (engine: Engine) => void): AsyncGenerator<LoggedEvent[]> {
  const { state, store, resume, signal } = plan.options;
  if (state !== undefined && store) throw new InvalidOption('Give "state" or "store", not both.');
  if (resume && state === undefined && !store)
    throw new InvalidOption('"resume" needs "state": the file of the crawl.');
  signal?.throwIfAborted();
  const file = state === undefined ? undefined : await openStateFile(state);
  try {
    const parts = await loadFetcherParts(plan);
    yield* new Engine(plan, file ?? store ?? new MemoryStore(), parts).run(onStart);
  } finally {
    file?.close();
  }
}

/**
 * Crawls from the start URLs and gives what it meets, ending with a `done` event. A page that fails is an `error` event.
 * Nothing happens until the loop starts, a slow loop slows the crawl, and leaving the loop stops it cleanly.
 */
export async function* crawl(options: CrawlOptions): AsyncGenerator<CrawlEvent, void, undefined> {
  let engine: Pick<Engine, 'delivered'> = { delivered: 0 };
  const batches = runPlan(await planCrawl(options), (started) => {
    engine = started;
  });
  for await (const batch of batches) {
    for (const { seq, event } of batch) {
      options.signal?.throwIfAborted();
      engine.delivered = seq;
      yield event;
    }
  }
}
