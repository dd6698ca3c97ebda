import { createExecutionContext } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { expect, test } from 'vitest';
import { app } from '../../../worker/index.js';
import { call, fakeNetwork } from './support.js';

const TABLE = `<h1>Prices</h1><table>${'<tr><td>1<td>2'.repeat(15_000)}`;

/** An origin whose every page sends the start of a table, which has to be held back, and then falls silent. */
function silentOrigin() {
  const origin = { open: 0 };
  const page = () => {
    origin.open++;
    const body = new ReadableStream({
      start: (controller) => controller.enqueue(new TextEncoder().encode(TABLE)),
      cancel: () => void origin.open--,
    });
    return new Response(body, { headers: { 'content-type': 'text/html' } });
  };
  fakeNetwork({ 'https://a.test/': page });
  return origin;
}

async function openStream() {
  const client = new AbortController();
  const init = { headers: { authorization: `Bearer ${env.API_TOKEN}` }, signal: client.signal };
  const request = new Request('https://service.test/v1/select?url=https://a.test/&selector=td', init);
  const response = await app.fetch(request, env, createExecutionContext());
  const leave = () => {
    client.abort();
    return response.body.cancel();
  };
  return { response, leave };
}

test("past the isolate's budget comes a 429, and clients that leave a silent origin free their memory", async () => {
  const origin = silentOrigin();
  const streams = await Promise.all(Array.from({ length: 8 }, openStream));
  const refused = streams.filter(({ response }) => response.status === 429);
  expect(refused.length).toBeGreaterThan(0);
  expect(refused[0].response.headers.get('retry-after')).toBe('5');
  expect(streams.length - refused.length).toBeGreaterThan(1);
  expect(origin.open).toBe(streams.length - refused.length);

  await Promise.all(streams.map(({ leave }) => leave()));
  await expect.poll(() => origin.open).toBe(0);
  const { status, text } = await call('/v1/select?selector=td&limit=1', { method: 'POST', body: TABLE.repeat(2) });
  expect([status, text]).toEqual([200, expect.stringContaining('"done"')]);
});
