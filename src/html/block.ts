import { findByteNatively } from '../dom/ascii.js';

/** Words are read up to this far past the last byte in use. */
const PADDING = 8;
const LOW_BITS = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;
const NATIVE_SEARCH_AFTER = 96;

/** A buffer of source bytes that can be read four at a time. */
export class Block {
  readonly bytes: Uint8Array;
  readonly words: DataView;
  readonly capacity: number;

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity + PADDING);
    this.words = new DataView(this.bytes.buffer);
    this.capacity = capacity;
  }

  /** The position of `byte`, or `end`. */
  find(byte: number, from: number, end: number): number {
    const { words } = this;
    const pattern = Math.imul(byte, LOW_BITS);
    const stop = Math.min(from + NATIVE_SEARCH_AFTER, end);
    for (let at = from; at < stop; at += 4) {
      // A byte that equals the pattern's becomes zero, and the subtraction sets the high bit of the first such byte.
      const word = words.getInt32(at, true) ^ pattern;
      const hits = (word - LOW_BITS) & ~word & HIGH_BITS;
      if (hits !== 0) return Math.min(at + ((31 - Math.clz32(hits & (~hits + 1))) >> 3), end);
    }
    return stop === end ? end : findByteNatively(this.bytes, byte, stop, end);
  }
}
