import { abandon, openSource } from '../html/source.js';
import { IN_WORKERD } from '../in-workerd.js';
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
      body: response.body ? streamBody(decoded(response.body, response.headers)) : bodyOf(),
    };
  };
}

/** workerd's fetch undoes gzip and br, but leaves deflate as it came. */
function decoded(body: NonNullable<Response['body']>, headers: Headers): ReadableStream<Uint8Array> {
  const isDeflated = IN_WORKERD && headers.get('content-encoding')?.toLowerCase() === 'deflate';
  return isDeflated ? body.pipeThrough(new DecompressionStream('deflate')) : body;
}

function streamBody(stream: ReadableStream<Uint8Array>): BodyReader {
  const chunks = openSource(stream);
  return { read: chunks.read, cancel: () => abandon(chunks) };
}
