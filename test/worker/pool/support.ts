import { createExecutionContext } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { app } from '../../../worker/index.js';

/** Calls the app with the token. `vars` are settings for this request; the objects keep the pool's. */
export async function call(path, { json, vars, headers, ...init } = {}) {
  const request = new Request(`https://service.test${path}`, {
    ...(json !== undefined && { method: 'POST', body: JSON.stringify(json) }),
    ...init,
    headers: { authorization: `Bearer ${env.API_TOKEN}`, ...headers },
  });
  const response = await app.fetch(request, { ...env, ...vars }, createExecutionContext());
  const text = new TextDecoder().decode(await response.arrayBuffer());
  const isJson = response.headers.get('content-type')?.startsWith('application/json');
  return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
}

let network = { pages: {}, asked: [] };

// Never put back, as an object's alarm may outlive its test.
globalThis.fetch = async (url) => {
  network.asked.push(url);
  const page = network.pages[url];
  if (typeof page === 'function') return page();
  return new Response(page, { status: page === undefined ? 404 : 200, headers: { 'content-type': 'text/html' } });
};

/** Sets what `fetch` answers, in the objects too: HTML or a function, by URL. Gives the URLs that get asked for. */
export function fakeNetwork(pages = {}) {
  network = { pages, asked: [] };
  return network.asked;
}
