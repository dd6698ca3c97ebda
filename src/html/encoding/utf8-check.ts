import { Byte } from '../../dom/ascii.js';

const HIGH_BITS = 0x80808080 | 0;

/** The position of the first byte that is not ASCII, or the length. */
export function endOfAscii(bytes: Uint8Array, words: DataView, from: number): number {
  const { length } = bytes;
  let at = from;
  while (at + 8 <= length && ((words.getInt32(at, true) | words.getInt32(at + 4, true)) & HIGH_BITS) === 0) at += 8;
  while (at < length && bytes[at] < Byte.FirstNonAscii) at++;
  return at;
}

export function wordsOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/**
 * Checks that a stream is UTF-8. A strict TextDecoder would build a string that nobody wants, and in workerd it runs
 * slower than the whole parser. https://encoding.spec.whatwg.org/#utf-8-decoder
 */
export class Utf8Check {
  #missing = 0;
  #lowest = 0x80;
  #highest = 0xbf;

  /** Whether the bytes so far end between two characters. */
  get isComplete(): boolean {
    return this.#missing === 0;
  }

  accepts(chunk: Uint8Array): boolean {
    const words = wordsOf(chunk);
    for (let at = 0; at < chunk.length; at++) {
      if (this.#missing === 0 && chunk[at] < Byte.FirstNonAscii) at = endOfAscii(chunk, words, at);
      if (at < chunk.length && !this.#acceptsByte(chunk[at])) return false;
    }
    return true;
  }

  #acceptsByte(byte: number): boolean {
    if (this.#missing > 0) {
      const fits = byte >= this.#lowest && byte <= this.#highest;
      this.#missing--;
      this.#lowest = 0x80;
      this.#highest = 0xbf;
      return fits;
    }
    this.#missing = byte >= 0xf0 ? 3 : byte >= 0xe0 ? 2 : 1;
    this.#lowest = byte === 0xe0 ? 0xa0 : byte === 0xf0 ? 0x90 : 0x80;
    this.#highest = byte === 0xed ? 0x9f : byte === 0xf4 ? 0x8f : 0xbf;
    return byte >= 0xc2 && byte <= 0xf4;
  }
}
