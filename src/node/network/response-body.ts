import type { IncomingMessage } from 'node:http';
import type { Readable, Transform } from 'node:stream';
import type { BodyReader } from '../../http/transport.js';

export const ACCEPT_ENCODING = 'gzip, br';

const { pipeline } = process.getBuiltinModule('node:stream');
const zlib = process.getBuiltinModule('node:zlib');

const chunkSize = 65_536;
const DECODERS = new Map<string, () => Transform>([
  ['gzip', () => zlib.createGunzip({ chunkSize })],
  ['x-gzip', () => zlib.createGunzip({ chunkSize })],
  ['deflate', () => zlib.createInflate({ chunkSize })],
  ['br', () => zlib.createBrotliDecompress({ chunkSize })],
]);
const MAX_CODINGS = 3;

export function responseBody(response: IncomingMessage): BodyReader {
  const codings = response.headers['content-encoding']?.toLowerCase().split(',').slice(-MAX_CODINGS) ?? [];
  // Like browsers, ignore a coding that does not exist, such as "UTF-8" or "none".
  const decoders = codings.reverse().flatMap((coding) => DECODERS.get(coding.trim()) ?? []);
  const reader = streamReader(response);
  // A response that has come whole is drained, which leaves its connection free for the next request.
  const cancel = (): void => {
    reader.detach();
    if (response.complete) response.resume();
    else response.destroy();
  };
  if (decoders.length === 0) return { read: reader.read, cancel };

  // Decoding starts with the first byte, because a body may be empty whatever its headers say.
  let decoded: BodyReader | undefined;
  const startDecoding = async (): Promise<Uint8Array | null> => {
    const first = await reader.read();
    if (!first) return null;
    const stages = decoders.map((create) => create());
    stages[0].write(first);
    reader.detach();
    pipeline([response, ...stages], () => {});
    decoded = streamReader(stages[stages.length - 1]);
    return decoded.read();
  };
  return { read: () => (decoded ? decoded.read() : startDecoding()), cancel: () => (decoded ?? { cancel }).cancel() };
}

/** Reads a Node stream, with no promise while it has data at hand. */
function streamReader(stream: Readable): BodyReader & { detach(): void } {
  let failure: Error | undefined;
  let isEnded = false;
  let wake: (() => void) | undefined;
  const onReadable = (): void => wake?.();
  stream.on('error', (error) => {
    failure = error;
    wake?.();
  });
  stream.on('end', () => {
    isEnded = true;
    wake?.();
  });
  const read: BodyReader['read'] = () => {
    const chunk: Buffer | null = stream.read();
    // A plain view keeps the parser's hot loops to one kind of array.
    if (chunk) return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length);
    if (failure) throw failure;
    if (isEnded) return null;
    if (!wake) stream.on('readable', onReadable);
    return new Promise<void>((resolve) => {
      wake = resolve;
    }).then(read);
  };
  return { read, cancel: () => void stream.destroy(), detach: () => void stream.off('readable', onReadable) };
}
