import type { ClientOptions } from './options.js';
import { type BodyReader, bodyOf, type Resolver, type Transport } from './transport.js';

/** Sends requests through a `fetch` function. With `resolve`, the host's addresses are checked first. */
export function fetchTransport(send: NonNullable<ClientOptions['fetch']>, resolve?: Resolver): Transport {
  return async ({ url, method, headers, body, checkAddresses, onAbort }) => {
    const controller = new AbortController();
    onAbort(() => controller.abort());
    if (resolve) checkAddresses?.(await resolve(url.hostname), false);
    controller.signal.throwIfAborted();
    const init = { method, headers, body: body as BodyInit, redirect: 'manual', signal: controller.signal } as const;
    const response = await send(url.href, init);
    return {
      status: response.status,
      headers: Object.fromEntries([...response.headers].filter(([name]) => name !== 'set-cookie')),
      setCookies: response.headers.getSetCookie(),
      body: response.body ? streamBody(response.body) : bodyOf(),
    };
  };
}

const READ_BYTES = 65_536;

function streamBody(stream: ReadableStream<Uint8Array>): BodyReader {
  const reader = byobReader(stream) ?? stream.getReader();
  let buffer: ArrayBuffer | undefined;
  return {
    async read() {
      if (!(reader instanceof ReadableStreamBYOBReader)) return (await reader.read()).value ?? null;
      const { done, value } = await reader.read(new Uint8Array(buffer ?? new ArrayBuffer(READ_BYTES)));
      buffer = value?.buffer;
      return done ? null : value;
    },
    cancel() {
      // A stream that has already failed rejects, and nobody is left to care.
      reader.cancel().catch(() => {});
    },
  };
}

/** workerd hands a body over in 4 kB chunks unless it is given a buffer. Only byte streams take one. */
function byobReader(stream: ReadableStream<Uint8Array>): ReadableStreamBYOBReader | undefined {
  try {
    return stream.getReader({ mode: 'byob' });
  } catch {
    return undefined;
  }
}
