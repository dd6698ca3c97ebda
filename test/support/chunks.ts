export const bytesOf = (text) => (typeof text === 'string' ? new TextEncoder().encode(text) : text);

/** A small seeded generator of numbers from 0 to 1. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Cuts a document into chunks. `size` is a number of bytes, or a function that gives the next one. */
export function cut(document, size) {
  const bytes = bytesOf(document);
  const chunks = [];
  for (let at = 0; at < bytes.length; ) {
    const length = typeof size === 'function' ? size() : size;
    chunks.push(bytes.subarray(at, at + length));
    at += length;
  }
  return chunks;
}

export function randomSizes(seed, largest = 24) {
  const random = seededRandom(seed);
  return () => 1 + Math.floor(random() * largest);
}

export const CHUNKINGS = [
  ['whole', Infinity],
  ['in chunks of 1', 1],
  ['in chunks of 7', 7],
  ['in random chunks', randomSizes(1)],
];

/** A source that overwrites one buffer for every chunk, as a file reader may. */
export async function* chunked(document, size) {
  const buffer = new Uint8Array(bytesOf(document).length);
  for (const chunk of cut(document, size)) {
    buffer.set(chunk);
    yield buffer.subarray(0, chunk.length);
    buffer.fill(0x3c, 0, chunk.length);
  }
}

/** A stream that gives its chunks when pulled and then stays open. `state` tells how far it got. */
export function stalling(...chunks) {
  const state = { pulled: 0, cancelled: false };
  const source = {
    pull(controller) {
      if (state.pulled < chunks.length) controller.enqueue(bytesOf(chunks[state.pulled++]));
    },
    cancel() {
      state.cancelled = true;
    },
  };
  return { stream: new ReadableStream(source, { highWaterMark: 0 }), state };
}

export async function readAll(stream) {
  const values = [];
  for await (const value of stream) values.push(value);
  return values;
}
