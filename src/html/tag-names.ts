import { spellsFolded } from '../dom/ascii.js';
import { htmlType, knownType, type NodeType } from '../dom/node-type.js';
import { decodeName, isCacheableName } from '../dom/span.js';
import { Tag } from '../dom/tags.js';

const SLOTS = 2048;
const recentTypes: NodeType[] = new Array(SLOTS).fill(knownType(Tag.Html));

/** Adds a byte to the hash of a tag name. Letters of either case give the same hash. */
export function hashTagByte(hash: number, byte: number): number {
  return (Math.imul(hash, 37) + (byte | 0x20)) | 0;
}

/** The type of the tag name in these bytes, found without making a string when the name has been met before. */
export function typeOfTagName(bytes: Uint8Array, start: number, end: number, hash: number): NodeType {
  const slot = hash & (SLOTS - 1);
  const recent = recentTypes[slot];
  if (recent.key.length === end - start && spellsFolded(bytes, start, recent.key)) return recent;
  const type = htmlType(decodeName(bytes, start, end, true));
  if (isCacheableName(type.key, end - start)) recentTypes[slot] = type;
  return type;
}
