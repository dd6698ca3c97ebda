import { Node } from '../dom/node.js';
import { TEXT } from '../dom/node-type.js';
import type { Span } from '../dom/span.js';

/** Adds text to `previous` if that is a text node. Otherwise gives the new node that is to follow it. */
export function mergeText(previous: Node | null, { bytes, start, end, decode }: Span): Node | null {
  if (previous === null || previous.type !== TEXT) return new Node(TEXT, bytes, start, end, decode);
  if (previous.bytes !== bytes || previous.end !== start || previous.flags !== decode) {
    // A node has room for one span, so the one before becomes a string.
    previous.decoded = previous.text;
    previous.bytes = bytes;
    previous.start = start;
    previous.flags = decode;
  }
  previous.end = end;
  return null;
}
