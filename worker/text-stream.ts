/** Pieces shorter than this are joined, as each value that passes through a stream has a fixed cost. */
export const PIECE_LENGTH = 64 * 1024;

export const NDJSON = 'application/x-ndjson';

/** A compressing proxy would hold lines back until its buffer is full. */
export const STREAM_HEADERS = { 'cache-control': 'no-store, no-transform', 'x-content-type-options': 'nosniff' };

export const toLine = (value: unknown): string => `${JSON.stringify(value)}\n`;

export interface Lifetime {
  waitUntil(work: Promise<unknown>): void;
}

/**
 * The UTF-8 bytes of `pieces`, each made only when the one before has been read. When the reader leaves, so does the
 * loop over `pieces`. If they throw, the stream is cut off, so that it cannot pass for complete.
 */
export function textStream(pieces: AsyncIterable<string> | Iterable<string>, lifetime: Lifetime): ReadableStream {
  const { readable, writable } = new IdentityTransformStream();
  const writer = writable.getWriter();
  const encoder = new TextEncoder();
  const isStillRead = (piece: string): Promise<boolean> =>
    writer.write(encoder.encode(piece)).then(
      () => true,
      () => false,
    );
  const pump = async (): Promise<void> => {
    for await (const piece of pieces) if (piece && !(await isStillRead(piece))) return;
    await writer.close();
  };
  lifetime.waitUntil(pump().catch((error) => writer.abort(error)));
  return readable;
}
