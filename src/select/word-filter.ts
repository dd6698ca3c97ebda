// A Bloom filter of an element's classes and id, kept in its flags. Most class tests end at it, with no string made.
import { Byte, isWhitespace, spells } from '../dom/ascii.js';
import { attributeSpan, isAttributeNamed, readAttribute, seekAttribute } from '../dom/attributes.js';
import { Flag } from '../dom/flags.js';
import type { Node } from '../dom/node.js';

const FIRST_BIT = 8;
/** With more, the flags would not fit a small integer. */
const BIT_COUNT = 22;
const ALL_BITS = ((1 << BIT_COUNT) - 1) << FIRST_BIT;

function hashByte(hash: number, byte: number): number {
  return Math.imul(hash ^ (byte | 0x20), 0x01000193);
}

function bitsOf(hash: number): number {
  const high = Math.imul(hash >>> 16, BIT_COUNT) >>> 16;
  const low = Math.imul(hash & 0xffff, BIT_COUNT) >>> 16;
  return ((1 << high) | (1 << low)) << FIRST_BIT;
}

/** The bits that an element with this class or id must have. */
export function wordBits(word: string): number {
  if (!/^[!-%'-~]+$/.test(word)) return 0;
  let hash = 0;
  for (let i = 0; i < word.length; i++) hash = hashByte(hash, word.charCodeAt(i));
  return hash === 0 ? 0 : bitsOf(hash);
}

export function mayHaveWords(element: Node, bits: number): boolean {
  // Decoded attributes can be changed by their user at any time.
  if (element.decoded !== null) return true;
  if (!(element.flags & Flag.Summarized)) element.flags |= Flag.Summarized | summarize(element);
  return (element.flags & bits) === bits;
}

/** True if the attribute's bytes hold `word` as it stands. False leaves the question open. */
export function spellsWord({ bytes, start, end, decoded, type }: Node, name: string, word: string): boolean {
  if (decoded !== null || !seekAttribute(bytes, start, end, name, type.namespace !== 'xml')) return false;
  const { valueStart, valueEnd } = attributeSpan;
  for (let at = valueStart, after = at + word.length; after <= valueEnd; at++, after++) {
    if (!spells(bytes, at, word)) continue;
    if ((at === valueStart || isWhitespace(bytes[at - 1])) && (after === valueEnd || isWhitespace(bytes[after])))
      return true;
  }
  return false;
}

function summarize({ bytes, start, end }: Node): number {
  let bits = 0;
  for (let next = readAttribute(bytes, start, end); next >= 0; next = readAttribute(bytes, next, end)) {
    if (!isAttributeNamed(bytes, 'class') && !isAttributeNamed(bytes, 'id')) continue;
    const { valueStart, valueEnd } = attributeSpan;
    let hash = 0;
    for (let at = valueStart; at < valueEnd; at++) {
      const byte = bytes[at];
      if (byte === Byte.Ampersand) return ALL_BITS;
      if (!isWhitespace(byte)) {
        hash = hashByte(hash, byte);
      } else if (hash !== 0) {
        bits |= bitsOf(hash);
        hash = 0;
      }
    }
    bits |= bitsOf(hash);
  }
  return bits;
}
