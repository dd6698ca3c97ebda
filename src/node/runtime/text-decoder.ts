// Node's own TextDecoder gets windows-1252, EUC-KR and Big5 wrong, and lacks iso-8859-16.
export { TextDecoder as StandardTextDecoder } from '@exodus/bytes/encoding.js';
