import { describe, expect, test } from 'vitest';
import { call, fakeNetwork } from './support.js';

const start = 'https://a.test/';

test.for([
  [{ start, dept: 2 }, /dept.*Did you mean "depth"/],
  [{ depth: 1 }, /start/],
  [{ start, proxies: ['http://proxy.test/'] }, /proxies: a Worker cannot/],
  [{ start, verifyTls: false }, /verifyTls/],
  [{ start, privateHosts: 'allow' }, /privateHosts: is only for the library/],
  [{ start, mirror: 'folder' }, /mirror: is only for the library/],
  [{ start, maxBufferBytes: 1e9 }, /maxBufferBytes/],
  [{ start, timeout: 1e9 }, /timeout/],
  [{ start, headers: { 'bad name': 'x' } }, /header/],
  [{ start, exclude: '(a)\\1' }, /exclude.*back-references/],
  [{ start: 'file:///site/' }, /http and https/],
  [{ start, tables: { a: { schema: { fields: { b: 'p[' } } } } }, /tables\.a\.schema\.fields\.b/],
])('the options %j are refused with the reason', async ([json, reason]) => {
  const asked = fakeNetwork();
  for (const { status, body } of [
    await call('/v1/crawls', { json }),
    await call('/v1/jobs', { json: { name: 'job', options: json } }),
  ]) {
    expect([status, body.error.message]).toEqual([400, expect.stringMatching(reason)]);
  }
  expect(asked).toEqual([]);
});

test.for([
  ['/v1/links', /url: Required/],
  ['/v1/select?url=https://a.test/', /selector: Required/],
  ['/v1/links?url=https://a.test/&limt=1', /limt/],
  ['/v1/page?url=https://a.test/&part=tabels', /part/],
  ['/v1/crawls?limit=many', /limit/],
  ['/v1/crawls/x/events?types=pages', /types/],
])('%s is refused with the reason', async ([path, reason]) => {
  fakeNetwork();
  const { status, body } = await call(path);
  expect([status, body.error.message]).toEqual([400, expect.stringMatching(reason)]);
});

test('a body that is not JSON is refused', async () => {
  const { status, body } = await call('/v1/crawls', { method: 'POST', body: '{"start":' });
  expect([status, body.error.message]).toEqual([400, expect.stringContaining('not JSON')]);
});

test('a mistake in YAML is refused with its line', async () => {
  const { status, body } = await call('/v1/crawls', { method: 'POST', body: `start: ${start}\ndepth: deep\n` });
  expect([status, body.error.message]).toEqual([400, expect.stringMatching(/^body:2:1: depth/)]);
});

test('a body over 1 MB gets a 413, with or without a length', async () => {
  const text = JSON.stringify({ start, userAgent: 'x'.repeat(1_100_000) });
  for (const init of [
    { body: new Blob([text]).stream() },
    { body: text, headers: { 'content-length': `${text.length}` } },
  ]) {
    expect((await call('/v1/crawls', { method: 'POST', ...init })).status).toBe(413);
  }
});

test('unknown routes, crawls and jobs are 404s in the same form', async () => {
  const paths = [
    'GET /v1/nothing',
    'GET /v1/crawls/x',
    'GET /v1/crawls/x/events',
    'GET /v1/crawls/x/export',
    'POST /v1/crawls/x/pause',
    'POST /v1/crawls/x/webhook/retry',
    'DELETE /v1/crawls/x',
    'GET /v1/jobs/x',
    'POST /v1/jobs/x/run',
    'GET /v1/jobs/x/runs',
    'DELETE /v1/jobs/x',
  ];
  for (const [method, path] of paths.map((line) => line.split(' '))) {
    const { status, body } = await call(path, { method });
    expect([path, status, body.error.code]).toEqual([path, 404, 'not_found']);
  }
});

test('a bad setting is named', async () => {
  const { status, body } = await call('/v1/crawls', { vars: { MAX_FETCHERS: 'many' } });
  expect([status, body.error.message]).toEqual([503, expect.stringContaining('MAX_FETCHERS')]);
});

describe('/openapi.json', () => {
  test('has what the validators demand', async () => {
    const { paths } = (await call('/openapi.json', { headers: { authorization: '' } })).body;
    const options = paths['/v1/crawls'].post.requestBody.content['application/json'].schema;
    expect(options).toMatchObject({
      required: ['start'],
      properties: { scope: { enum: ['host', 'site', 'prefix', 'any'] } },
    });
    expect(paths['/v1/select'].get.parameters.filter(({ required }) => required)).toMatchObject([{ name: 'selector' }]);
  });

  test('refers to nothing that it lacks', async () => {
    const { text, body } = await call('/openapi.json');
    const targets = [...text.matchAll(/"\$ref":"#\/?([^"]*)"/g)].map(([, path]) => path);
    expect(targets.length).toBeGreaterThan(0);
    expect(targets.filter((path) => !path.split('/').reduce((part, key) => part?.[key], body))).toEqual([]);
  });
});
