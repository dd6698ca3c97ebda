/** A short fingerprint of text: two 32-bit multiplicative hashes and the length. Not for secrets or signatures. */
export function digest(text: string): string {
  let first = 0x811c9dc5;
  let second = 0x2545f491;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    first = Math.imul(first ^ unit, 0x01000193);
    second = Math.imul(second + unit, 0x9e3779b1);
    second ^= second >>> 15;
  }
  return [first >>> 0, second >>> 0, text.length].map((part) => part.toString(36)).join('-');
}
