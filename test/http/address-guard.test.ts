import { expect, test } from 'vitest';
import { isPrivateAddress } from '../../src/http/private-address.js';
import { Client } from '../../src/index.js';
import { fakeFetch, redirectTo, serve } from '../support/server.js';

// These addresses are only ever compared. Requests go to a fake fetch, or to the test's own server on loopback.
const PUBLIC = '93.184.216.34';
const refused = { code: 'private_address' };
const resolve = async (name) => ({ 'inner.test': ['10.0.0.5'], 'mixed.test': [PUBLIC, '10.0.0.5'] })[name] ?? [PUBLIC];

test('only ordinary Internet addresses are public', () => {
  const local =
    `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.31.0.1 192.168.0.1 198.18.0.1 224.0.0.1 255.255.255.255
    :: ::1 fe80::1 fec0::1 fd00::1 ::ffff:10.0.0.1 ::a00:1 64:ff9b::a00:1 2002:a00:1::1 nonsense`.split(/\s+/);
  expect(local.filter((address) => !isPrivateAddress(address))).toEqual([]);
  expect(
    [PUBLIC, '172.32.0.1', '2606:2800:220:1::1', `::ffff:${PUBLIC}`, '64:ff9b::5db8:d822'].filter(isPrivateAddress),
  ).toEqual([]);
});

test.each([
  'http://127.0.0.1/',
  'http://0x7f.1/',
  'http://2130706433/',
  'http://[::ffff:127.0.0.1]/',
  'http://LOCALHOST./',
  'http://app.localhost/',
  'http://db.internal/',
  'http://inner.test/',
  'http://mixed.test/',
])('a public page cannot lead to %s, by redirect or by link', async (target) => {
  const fetch = fakeFetch({ 'https://a.test/': redirectTo(target) });
  await expect(new Client({ fetch, resolve }).download('https://a.test/')).rejects.toMatchObject(refused);
  await expect(new Client({ fetch, resolve }).send({ url: target, from: 'https://a.test/' })).rejects.toMatchObject(
    refused,
  );
  expect(fetch.requests.map(({ url }) => url)).toEqual(['https://a.test/']);
});

test('a public page cannot lead to a file', async () => {
  const client = new Client({
    fetch: fakeFetch({ 'https://a.test/': redirectTo(import.meta.url) }),
    origins: [import.meta.url],
  });
  await expect(client.download('https://a.test/')).rejects.toMatchObject({ code: 'forbidden_file' });
  await expect(client.send({ url: import.meta.url, from: 'https://a.test/' })).rejects.toMatchObject({
    code: 'forbidden_file',
  });
});

test('a local URL that the user gave may lead to others, but not by way of a public page', async () => {
  const fetch = fakeFetch({
    'http://inner.test/': redirectTo('http://127.0.0.2/'),
    'http://127.0.0.2/': redirectTo('https://a.test/'),
    'https://a.test/': redirectTo('http://inner.test/admin'),
  });
  await expect(new Client({ fetch, resolve }).download('http://inner.test/')).rejects.toMatchObject(refused);
  expect(fetch.requests).toHaveLength(3);
});

test('a name that was public cannot turn private, even one that the user gave', async () => {
  const answers = [[PUBLIC]];
  const fetch = fakeFetch({ 'https://a.test/': '' });
  const client = new Client({ fetch, resolve: async () => answers.shift() ?? ['127.0.0.1'] });
  await client.download('https://a.test/');
  await expect(client.download('https://a.test/', { from: 'https://a.test/' })).rejects.toMatchObject(refused);
  await expect(client.download('https://a.test/')).rejects.toMatchObject(refused);
  expect(fetch.requests).toHaveLength(1);
});

test('a name that was private cannot turn public, and so pass for a local page', async () => {
  const answers = [['10.0.0.5']];
  const fetch = fakeFetch({ 'https://a.test/': '' });
  const client = new Client({ fetch, resolve: async () => answers.shift() ?? [PUBLIC] });
  await client.download('https://a.test/');
  await expect(client.download('https://a.test/')).rejects.toMatchObject(refused);
});

test('a resumed crawl of an intranet goes on', async () => {
  const client = new Client({ fetch: fakeFetch({}), resolve, origins: ['http://inner.test/'] });
  expect((await client.send({ url: 'http://inner.test/b', from: 'http://inner.test/a' })).status).toBe(404);
});

test('on sockets, the address is checked as it is connected to, and an open connection is no way round', async () => {
  const site = await serve({ '/': '' });
  const url = `http://inner.test:${site.port}/`;
  const client = new Client({ resolve: async () => ['127.0.0.1'] });
  await expect(client.download(url, { from: 'https://a.test/' })).rejects.toMatchObject(refused);
  await client.download(url);
  await expect(client.download(url, { from: 'https://a.test/' })).rejects.toMatchObject(refused);
  expect(site.requests).toHaveLength(1);
});

test('"refuse" holds for the user too, and "allow" for public pages too', async () => {
  const fetch = fakeFetch({ 'http://127.0.0.1/': '' });
  const strict = new Client({ fetch, privateHosts: 'refuse' });
  await expect(strict.download('http://127.0.0.1/')).rejects.toMatchObject(refused);
  await expect(strict.checkAddress('http://localhost/hook')).rejects.toMatchObject(refused);
  await expect(strict.download(import.meta.url)).rejects.toMatchObject({ code: 'forbidden_file' });
  await new Client({ fetch, privateHosts: 'allow' }).download('http://127.0.0.1/', { from: 'https://a.test/' });
  expect(fetch.requests).toHaveLength(1);
});
