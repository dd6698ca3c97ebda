/** The default of `maxBufferBytes`: the largest body that is kept whole. */
export const MAX_BUFFER_BYTES = 64 * 2 ** 20;
