// A node that outlives its chunk moves its bytes to a small shared slab, so that keeping it does not keep the page.
import type { Node } from './node.js';
import { NO_BYTES } from './span.js';

const SLAB_BYTES = 8192;
const NATIVE_COPY_FROM = 48;

let slab = NO_BYTES;
let used = 0;

export function compactNode(node: Node): void {
  const { bytes, start, end } = node;
  const length = end - start;
  if (length === 0 || length > SLAB_BYTES / 4) {
    node.bytes = length === 0 ? NO_BYTES : bytes.slice(start, end);
    node.start = 0;
    node.end = length;
    return;
  }
  if (used + length > slab.length) {
    slab = new Uint8Array(SLAB_BYTES);
    used = 0;
  }
  const target = slab;
  const offset = used;
  if (length >= NATIVE_COPY_FROM) target.set(bytes.subarray(start, end), offset);
  else for (let i = 0; i < length; i++) target[offset + i] = bytes[start + i];
  node.bytes = target;
  node.start = offset;
  node.end = used = offset + length;
}
