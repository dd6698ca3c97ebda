import { Client, type ClientOptions, type CompiledSchema, type RenderOptions } from 'trawlet';
import { BROWSER_REQUESTS, browserOf } from './browser.js';
import { type Env, setting } from './env.js';
import { MAX_BUFFER_BYTES, MAX_CONNECTIONS } from './limits.js';
import type { Reading } from './reading.js';
import type { OpenDocument } from './source.js';

/** What a rendered page is taken to hold while it loads: its scripts on their way through, and its tree. */
const LOADING_BYTES = MAX_BUFFER_BYTES;

/** Loads a page in the deployment's browser, which is let go before the page is answered with. */
export async function renderDocument(
  url: string,
  options: Omit<ClientOptions, 'render'> & { render: RenderOptions },
  schema: CompiledSchema | undefined,
  env: Env,
  reading: Reading,
): Promise<OpenDocument> {
  const client = new Client({
    ...options,
    render: { ...options.render, browser: browserOf(env) },
    traffic: { connections: MAX_CONNECTIONS, requests: setting(env, 'SUBREQUEST_BUDGET') - BROWSER_REQUESTS },
    maxBufferBytes: MAX_BUFFER_BYTES,
    onIssue: reading.onIssue,
  });
  reading.keep('nodes', LOADING_BYTES);
  try {
    const { content, headers, ...loaded } = await client.load(url, {}, schema);
    return { ...loaded, body: new Blob([content as BlobPart]).stream(), headers: new Headers(headers) };
  } finally {
    await client.close();
  }
}
