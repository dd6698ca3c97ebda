// Loading this gives the encoder its multi-byte encodings.
import '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';

export const loadUrlEncoder = (): typeof percentEncodeAfterEncoding => percentEncodeAfterEncoding;
