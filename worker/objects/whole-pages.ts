import type { CrawlPlan } from 'trawlet';
import { MAX_BUFFER_BYTES } from '../limits.js';
import { Share } from '../memory-budget.js';

/** A page that is kept whole is held as bytes, as text and as its result. */
const COPIES = 3;
/** Pages up to this size never wait. */
const SMALL_BYTES = 128 * 1024;

/** `body`, charged to the isolate's memory until it ends. While that is short it waits, and the origin with it. */
function charged(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  const share = new Share();
  let size = 0;
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    if (size > SMALL_BYTES) await share.turn();
    const { done, value } = await reader.read().catch((error) => {
      share.release();
      throw error;
    });
    size += value?.length ?? 0;
    share.hold(COPIES * size);
    // A larger body is either refused or not being kept.
    if (done || size > MAX_BUFFER_BYTES) share.release();
    if (done) controller.close();
    else controller.enqueue(value);
  };
  const cancel = (): Promise<void> => {
    share.release();
    return reader.cancel();
  };
  return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
}

/** A `fetch` for a crawl's fetchers, any number of which may share an isolate, that budgets the pages they keep whole. */
export function fetchWithinMemory(plan: CrawlPlan): (url: string, init: RequestInit) => Promise<Response> {
  const keepsAll = plan.options.content !== undefined || plan.rewrite.length > 0;
  return async (url, init) => {
    const response = await fetch(url, init);
    const isKept = keepsAll || /json/i.test(response.headers.get('content-type') ?? '');
    return isKept && response.body ? new Response(charged(response.body), response) : response;
  };
}
