export const loadTextDecoder = (): typeof TextDecoder => TextDecoder;
