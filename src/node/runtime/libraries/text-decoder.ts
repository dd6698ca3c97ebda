// Node's own TextDecoder gets windows-1252, EUC-KR and Big5 wrong, and lacks iso-8859-16.
export const loadTextDecoder = (): typeof TextDecoder => require('@exodus/bytes/encoding.js').TextDecoder;
