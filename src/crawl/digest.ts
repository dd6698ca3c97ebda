/** A 32-bit hash of text. With a seed that a site does not know, it cannot aim its URLs at one value. */
export function hashText(text: string, seed: number): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** A short fingerprint of text: two hashes and the length. Not for signatures. */
export function digest(text: string): string {
  const parts = [hashText(text, 0x811c9dc5) >>> 0, hashText(text, 0x2545f491) >>> 0, text.length];
  return parts.map((part) => part.toString(36)).join('-');
}
