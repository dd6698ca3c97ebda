import { inspect } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { Client } from '../../src/index.js';
import { checkNetworkOptions } from '../../src/runtime/network.js';
import { makeCertificate } from '../support/certificate.js';
import { serveProxy } from '../support/proxy.js';
import { describeWith } from '../support/requirements.js';
import { closedPort, serve } from '../support/server.js';

const text = ({ content }) => new TextDecoder().decode(content);
const withLogin = (url, login) => url.replace('//', `//${login}@`);
const echoProxy = (request, response) => response.end(request.headers.via);

test('proxies are used in turn, a dead one is rested, and the stats say so', async () => {
  const site = await serve(echoProxy);
  const proxies = [await closedPort(), (await serveProxy({ name: 'a' })).url, (await serveProxy({ name: 'b' })).url];
  const client = new Client({ proxies, retries: 0 });
  let used = '';
  for (let count = 0; count < 6; count++) used += text(await client.download(site.url));
  expect(used).toBe('ababab');
  expect(client.proxyStats()).toEqual([
    { proxy: proxies[0], successes: 0, failures: 1, blocked: 0 },
    { proxy: proxies[1], successes: 3, failures: 0, blocked: 0 },
    { proxy: proxies[2], successes: 3, failures: 0, blocked: 0 },
  ]);
});

test('a proxy that answers 502 is rested, but none is when the origin is down for all', async () => {
  const site = await serve(echoProxy);
  const broken = await serve((_, response) => response.writeHead(502).end());
  const proxies = [(await serveProxy({ name: 'a' })).url, (await serveProxy({ name: 'b' })).url, broken.url];
  const client = new Client({ proxies, retries: 0 });
  await expect(client.download(await closedPort())).rejects.toMatchObject({ status: 502 });
  let used = '';
  for (let count = 0; count < 6; count++) used += text(await client.download(site.url));
  expect([used, broken.requests.length]).toEqual(['ababab', 2]);
});

test('a proxy that hangs costs its own timeout only', async () => {
  const site = await serve(echoProxy);
  const proxies = [(await serve(() => {})).url, (await serveProxy({ name: 'b' })).url];
  expect(text(await new Client({ proxies, retries: 0, timeout: 1500 }).download(site.url))).toBe('b');
});

test.each([[{ status: [403] }], [{ text: 'captcha' }], [async (response) => (await response.text()) !== 'goods']])(
  'a response marked as blocked by %o goes to another proxy',
  async (blocked) => {
    const site = await serve(({ headers }, response) =>
      headers.via === 'a' ? response.writeHead(403).end('captcha') : response.end('goods'),
    );
    const proxies = [(await serveProxy({ name: 'a' })).url, (await serveProxy({ name: 'b' })).url];
    const client = new Client({ proxies, blocked, retries: 0 });
    expect(text(await client.download(site.url))).toBe('goods');
    expect(client.proxyStats()).toMatchObject([{ blocked: 1, successes: 0 }, { successes: 1 }]);
    const alone = new Client({ proxies: [proxies[0]], blocked, retries: 0 });
    await expect(alone.download(site.url)).rejects.toMatchObject({ code: 'blocked' });
  },
);

test('the address guard holds through a proxy', async () => {
  const proxy = await serveProxy();
  const site = await serve({ '/': '' });
  const client = new Client({ proxies: [proxy.url], resolve: async () => ['127.0.0.1'] });
  const request = { url: `http://inner.test:${site.port}/`, from: 'https://a.test/' };
  await expect(client.send(request)).rejects.toMatchObject({ code: 'private_address' });
  expect(proxy.targets).toEqual([]);
});

test.each(['socks5://me:hunter2@proxy.test:1080', 'proxy.test:8080:me:hunter2', 'http://me:hunter2/x@proxy.test'])(
  'the proxy %s is refused without its password',
  (proxy) => {
    expect(() => new Client({ proxies: [proxy] })).toThrow(/^(?!.*hunter2).*must have the form/);
  },
);

test.each([{ proxies: ['http://proxy.test'] }, { verifyTls: false }, { ca: 'x' }])(
  'a runtime with only fetch refuses %j',
  (options) => {
    expect(() => checkNetworkOptions(options)).toThrow(`"${Object.keys(options)[0]}" is not available here`);
  },
);

describeWith(['openssl'], 'TLS', () => {
  let tls = {};
  beforeAll(() => {
    tls = makeCertificate();
  });

  test('a certificate is checked, unless this one client trusts it or checks nothing', async () => {
    const site = await serve({ '/': 'safe' }, { tls });
    expect(text(await new Client({ ca: tls.cert }).download(site.url))).toBe('safe');
    expect(text(await new Client({ verifyTls: false }).download(site.url))).toBe('safe');
    await expect(new Client().download(site.url)).rejects.toMatchObject({ code: 'tls' });
  });

  test('a trusted certificate for another name is refused, also through a proxy', async () => {
    const site = await serve({ '/': 'safe' }, { tls });
    for (const proxies of [[], [(await serveProxy()).url]]) {
      const client = new Client({ proxies, ca: tls.cert, resolve: async () => ['127.0.0.1'] });
      expect(text(await client.download(`https://a.test:${site.port}/`))).toBe('safe');
      await expect(client.download(`https://b.test:${site.port}/`)).rejects.toMatchObject({ code: 'tls' });
    }
  });

  test.each([
    ['http', 'http'],
    ['http', 'https'],
    ['https', 'http'],
    ['https', 'https'],
  ])(
    'an %s proxy with a password reaches an %s site, and the password goes nowhere else',
    async (proxyScheme, siteScheme) => {
      const site = await serve({ '/': 'page' }, { tls: siteScheme === 'https' && tls });
      const proxy = await serveProxy({ login: 'me:hunter@2', tls: proxyScheme === 'https' && tls });
      const client = new Client({ proxies: [withLogin(proxy.url, 'me:hunter%402')], ca: tls.cert });
      for (const body of [undefined, 'a=1']) expect(text(await client.download(site.url, { body }))).toBe('page');
      expect(proxy.targets).toHaveLength(siteScheme === 'https' ? 1 : 2);
      expect(site.requests[1]).toMatchObject({ body: 'a=1', headers: { host: `127.0.0.1:${site.port}` } });
      expect(site.requests[1].headers).not.toHaveProperty('proxy-authorization');

      const wrong = new Client({ proxies: [withLogin(proxy.url, 'me:hunter3')], ca: tls.cert, retries: 0 });
      const error = await wrong.download(site.url).catch((error) => error);
      expect(error).toMatchObject({ code: 'proxy', message: expect.stringContaining('407') });
      expect(inspect([error, wrong.proxyStats()], { depth: 9 })).not.toContain('hunter');
    },
  );
});
