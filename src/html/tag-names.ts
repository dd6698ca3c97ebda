import { htmlType, knownType, type NodeType } from '../dom/node-type.js';
import { decodeName } from '../dom/span.js';
import { Tag } from '../dom/tags.js';
import type { Block } from './block.js';

const SLOT_BITS = 10;
const recentTypes: NodeType[] = new Array(1 << SLOT_BITS).fill(knownType(Tag.Html));
/** For each slot, the bytes of its name as two words. */
const recentWords = new Int32Array(2 << SLOT_BITS);

/** The type of the tag name in these bytes. A short name that has been met before costs two reads and no string. */
export function typeOfTagName({ bytes, words }: Block, start: number, end: number): NodeType {
  const length = end - start;
  if (length > 8) return htmlType(decodeName(bytes, start, end, true));
  const low = words.getInt32(start, true) << (length < 4 ? 32 - 8 * length : 0);
  const high = length > 4 ? words.getInt32(end - 4, true) : 0;
  const slot = Math.imul(low ^ (high >> 3), 0x9e3779b1 | 0) >>> (32 - SLOT_BITS);
  const recent = recentTypes[slot];
  if (recentWords[2 * slot] === low && recentWords[2 * slot + 1] === high && recent.key.length === length)
    return recent;
  const type = htmlType(decodeName(bytes, start, end, true));
  if (type.key.length === length) {
    recentTypes[slot] = type;
    recentWords[2 * slot] = low;
    recentWords[2 * slot + 1] = high;
  }
  return type;
}
