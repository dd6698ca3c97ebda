import { Engine } from './engine.js';
import type { CrawlEvent } from './events.js';
import type { CrawlOptions } from './options/types.js';
import { planCrawl } from './plan.js';

/**
 * Crawls from the start URLs and gives what it meets, ending with a `done` event. A page that fails is an `error` event.
 * Nothing happens until the loop starts, a slow loop slows the crawl, and leaving the loop stops it cleanly.
 */
export async function* crawl(options: CrawlOptions): AsyncGenerator<CrawlEvent, void, undefined> {
  let engine: Pick<Engine, 'delivered'> = { delivered: 0 };
  const batches = Engine.run(await planCrawl(options), (started) => {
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
