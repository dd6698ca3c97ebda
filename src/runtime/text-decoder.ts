export const StandardTextDecoder = TextDecoder;
