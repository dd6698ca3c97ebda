import { expect, onTestFinished, test } from 'vitest';
import { startShop } from '../../examples/shop/server.js';
import { runCommand } from '../support/command.js';
import { temporaryFolder } from '../support/folder.js';

async function shopListing() {
  const shop = await startShop();
  onTestFinished(shop.close);
  const products = shop.catalog
    .slice(0, 12)
    .map(({ name, price, path }) => ({ title: name, price, url: shop.url + path }));
  return { url: `${shop.url}/products`, products };
}

test('suggest ranks the products first, with the next page', async () => {
  const { url } = await shopListing();
  const { stdout } = await runCommand(['suggest', url]);
  expect(JSON.parse(stdout)[0]).toMatchObject({
    schema: { each: '.product' },
    count: 12,
    next: expect.stringContaining('next'),
  });
});

test('a picked schema runs as it is, and extract --auto does both steps', async () => {
  const { url, products } = await shopListing();
  const cwd = temporaryFolder();
  await runCommand(['suggest', url, '--pick', '1', '--out', 'schema.json'], { cwd });
  const twoSteps = await runCommand(['extract', '--schema', 'schema.json', url], { cwd });
  const auto = await runCommand(['extract', '--auto', url]);
  expect(auto.lines.map((line) => JSON.parse(line))).toMatchObject(products);
  expect(auto.stdout).toBe(twoSteps.stdout);
  expect(auto.stderr).toMatch(/^schema: {"each":".product"/);
});

test('a page with no list is a failure that says so', async () => {
  const { status, stderr } = await runCommand(['extract', '--auto', '-'], { input: '<h1>Hello</h1>' });
  expect([status, stderr]).toEqual([1, 'error: No repeated records were found in the page.\n']);
});
