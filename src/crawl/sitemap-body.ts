import { DownloadError } from '../errors.js';
import { concatBytes, tooLarge } from '../http/read-whole.js';

type Chunks = AsyncIterable<Uint8Array>;

/** The protocol allows 50 MB, and real sitemaps go past that. */
const MAX_UNPACKED_BYTES = 2 ** 30;
const START_BYTES = 512;
/** Small, because some runtimes unpack all that they are given at once. */
const PACKED_SLICE_BYTES = 8192;

/** The first bytes of a body, and the whole of it still to read. */
async function peek(chunks: Chunks): Promise<[start: Uint8Array, whole: Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  const taken: Uint8Array[] = [];
  for (let size = 0; size < START_BYTES; ) {
    const { done, value } = await iterator.next();
    if (done) break;
    taken.push(new Uint8Array(value));
    size += value.length;
  }
  const start = concatBytes(taken);
  async function* whole(): Chunks {
    try {
      yield start;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [start.subarray(0, START_BYTES), whole()];
}

async function* gunzip(packed: Chunks, url: string): Chunks {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  const reader = readable.getReader();
  let sourceFailure: unknown;
  const feed = async (): Promise<void> => {
    for await (const chunk of packed) {
      for (let at = 0; at < chunk.length; at += PACKED_SLICE_BYTES) {
        const slice = new Uint8Array(chunk.subarray(at, at + PACKED_SLICE_BYTES));
        if (await writer.write(slice).catch(() => 'the reader is told why')) return;
      }
    }
    await writer.close().catch(() => {});
  };
  feed().catch((error: unknown) => {
    sourceFailure = error;
    return writer.abort(error).catch(() => {});
  });
  const damaged = (cause: unknown): never => {
    throw sourceFailure ?? new DownloadError('bad_encoding', `The gzip file ${url} is damaged.`, { url, cause });
  };
  try {
    for (let size = 0; ; ) {
      const { done, value } = await reader.read().catch(damaged);
      if (done) return;
      size += value.length;
      if (size > MAX_UNPACKED_BYTES) throw tooLarge(url, 'maxBytes', MAX_UNPACKED_BYTES);
      yield value;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Unpacks a sitemap if its bytes are gzip, whatever its name and type say. Gives its first bytes too. */
export async function unpack(chunks: Chunks, url: string): Promise<[start: Uint8Array, whole: Chunks]> {
  const [start, whole] = await peek(chunks);
  return start[0] === 0x1f && start[1] === 0x8b ? peek(gunzip(whole, url)) : [start, whole];
}
