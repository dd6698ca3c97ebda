import { describeError } from './api-error.js';
import type { Reading } from './reading.js';
import { type Lifetime, NDJSON, PIECE_LENGTH, STREAM_HEADERS, textStream, toLine } from './text-stream.js';

/** The reply waits this long for a first result, so that an early failure can still have its own status. */
const FIRST_RESULT_MS = 2000;

/** Results by the chunk of input that gave them, and the line of each. */
export interface Lines<Item> {
  batches: AsyncIterable<Item[]>;
  lineOf(item: Item): string;
  /** Stops the download after this many. */
  limit?: number;
}

async function* piecesOf<Item>({ batches, lineOf, limit }: Lines<Item>, reading: Reading): AsyncGenerator<string> {
  const issueLines = (): string =>
    reading.issues
      .splice(0)
      .map((issue) => toLine({ type: 'issue', ...issue }))
      .join('');
  let count = 0;
  for await (const batch of batches) {
    let text = issueLines();
    for (const item of batch) {
      text += lineOf(item);
      if (++count === limit) break;
      if (text.length < PIECE_LENGTH) continue;
      yield text;
      text = '';
    }
    if (text) yield text;
    if (count === limit) break;
  }
  yield issueLines() + toLine({ type: 'done', count });
}

/** Time spent waiting for memory is not counted, as a refusal may follow it. */
async function firstResult(first: Promise<unknown>, reading: Reading): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const patience = new Promise<void>((resolve) => {
    const wait = (since: number): void => {
      timer = setTimeout(() => (reading.waitedAt > since ? wait(Date.now()) : resolve()), FIRST_RESULT_MS);
    };
    wait(Date.now());
  });
  await Promise.race([first, patience]).finally(() => clearTimeout(timer));
}

/** NDJSON that ends with a `done` or an `error` line. It ends `reading` when it is over or the client has left. */
export async function lineReply<Item>(lines: Lines<Item>, reading: Reading, lifetime: Lifetime): Promise<Response> {
  const pieces = piecesOf(lines, reading);
  const first = pieces.next();
  await firstResult(first, reading);
  async function* guarded(): AsyncGenerator<string> {
    try {
      for (let piece = await first; !piece.done; piece = await pieces.next()) {
        // A piece waits for a slow client both as text and as bytes.
        reading.keep('output', 3 * Math.max(0, piece.value.length - 2 * PIECE_LENGTH));
        yield piece.value;
      }
    } catch (error) {
      yield toLine({ type: 'error', ...describeError(error) });
    } finally {
      reading.end();
      await pieces.return(undefined);
    }
  }
  return new Response(textStream(guarded(), lifetime), { headers: { ...STREAM_HEADERS, 'content-type': NDJSON } });
}
