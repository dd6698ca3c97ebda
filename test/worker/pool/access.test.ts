import { env } from 'cloudflare:workers';
import { Hono } from 'hono';
import { describe, expect, test } from 'vitest';
import { app } from '../../../worker/index.js';
import { call, fakeNetwork } from './support.js';

async function everyOperation() {
  const { paths } = (await call('/openapi.json')).body;
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method.toUpperCase(), path.replace('{id}', 'x')]),
  );
}

describe('the token', () => {
  test.for(['', 'Bearer', 'Bearer wrong', `Bearer ${env.API_TOKEN}x`, `Basic ${env.API_TOKEN}`])(
    'every route refuses the header "%s"',
    async (authorization) => {
      const operations = await everyOperation();
      expect(operations.length).toBeGreaterThan(20);
      for (const [method, path] of operations) {
        const { status, body, headers } = await call(path, { method, headers: { authorization } });
        expect([path, status, body.error.code, headers.get('www-authenticate')]).toEqual([
          path,
          401,
          'unauthorized',
          'Bearer',
        ]);
      }
    },
  );

  test.for([undefined, '', ' '])('with the secret set to %j, nothing gets in', async (API_TOKEN) => {
    const { status, body } = await call('/v1/crawls', {
      vars: { API_TOKEN },
      headers: { authorization: `Bearer ${API_TOKEN}` },
    });
    expect([status, body.error.code]).toEqual([503, 'not_configured']);
  });

  test('it still guards the app when that is mounted in another, and only there', async () => {
    const outer = new Hono().route('/scraper', app).get('/v1/own', (c) => c.text('own'));
    expect((await outer.request('/scraper/v1/jobs', {}, env)).status).toBe(401);
    expect(
      (await outer.request('/scraper/v1/jobs', { headers: { authorization: `bearer ${env.API_TOKEN}` } }, env)).status,
    ).toBe(200);
    expect(await (await outer.request('/v1/own', {}, env)).text()).toBe('own');
    expect((await (await outer.request('/scraper/openapi.json', {}, env)).json()).servers).toEqual([
      { url: 'http://localhost/scraper' },
    ]);
  });
});

describe('the address guard', () => {
  test.for(['http://127.0.0.1/', 'http://localhost/', 'http://[::1]/', 'http://0x7f.1/'])(
    '%s is refused as a page, a start and a webhook',
    async (url) => {
      const asked = fakeNetwork();
      const replies = [
        await call(`/v1/links?url=${url}`),
        await call(`/v1/page?url=${url}`),
        await call(`/v1/sitemap?url=${url}`),
        await call('/v1/crawls', { json: { start: ['https://a.test/', url] } }),
        await call('/v1/jobs', { json: { name: 'job', options: { start: 'https://a.test/' }, webhook: { url } } }),
      ];
      expect(replies.map(({ status, body }) => `${status} ${body.error.code}`)).toEqual(
        replies.map(() => '403 private_address'),
      );
      expect(asked).toEqual([]);
    },
  );

  test('a redirect to a private address is refused, unless the variable allows it', async () => {
    const asked = fakeNetwork({
      'https://a.test/': () => Response.redirect('http://127.0.0.1/'),
      'http://127.0.0.1/': 'local',
    });
    expect((await call('/v1/links?url=https://a.test/')).status).toBe(403);
    expect(asked).toEqual(['https://a.test/']);
    expect((await call('/v1/links?url=https://a.test/', { vars: { ALLOW_PRIVATE_HOSTS: 'true' } })).status).toBe(200);
  });

  test('a crawl does not follow a link to a private address', async () => {
    const asked = fakeNetwork({ 'https://a.test/': '<a href="http://127.0.0.1/admin">link</a>' });
    const { body } = await call('/v1/crawls', { json: { start: 'https://a.test/', scope: 'any', depth: 2 } });
    expect((await call(`/v1/crawls/${body.id}/events?types=error`)).text).toContain('private_address');
    expect(asked).toEqual(['https://a.test/robots.txt', 'https://a.test/']);
  });

  test('a webhook that was saved while private hosts were allowed is refused when it is sent', async () => {
    const asked = fakeNetwork({ 'https://a.test/': 'page' });
    const json = { name: 'job', options: { start: 'https://a.test/' }, webhook: { url: 'http://127.0.0.1/hook' } };
    const job = await call('/v1/jobs', { json, vars: { ALLOW_PRIVATE_HOSTS: 'true' } });
    const path = `/v1/crawls/${(await call(`/v1/jobs/${job.body.id}/run`, { method: 'POST' })).body.id}`;
    await expect
      .poll(async () => (await call(path)).body.webhook?.lastError, { timeout: 30_000 })
      .toMatch(/private address/);
    await call(path, { method: 'DELETE' });
    expect(asked).not.toContain('http://127.0.0.1/hook');
  });
});
