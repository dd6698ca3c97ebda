import type { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';

export function loadUrlEncoder(): typeof percentEncodeAfterEncoding {
  // Loading this gives the encoder its multi-byte encodings.
  require('@exodus/bytes/encoding.js');
  return require('@exodus/bytes/whatwg.js').percentEncodeAfterEncoding;
}
