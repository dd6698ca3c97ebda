import { MAX_BUFFER_BYTES } from '../buffer-limit.js';
import { LimitError } from '../errors.js';

export function concatBytes(chunks: Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0];
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

export function tooLarge(name: string, option: string, limit: number): LimitError {
  return new LimitError(option, `The body of ${name} is larger than ${limit} bytes.`);
}

/** Joins chunks that are each valid only until the next. */
export async function readWhole(
  source: AsyncIterable<Uint8Array>,
  name: string,
  limit = MAX_BUFFER_BYTES,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > limit) throw tooLarge(name, 'maxBufferBytes', limit);
    chunks.push(new Uint8Array(chunk));
  }
  return concatBytes(chunks);
}
