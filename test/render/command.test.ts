import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { runCommand, startCommand } from '../support/command.js';
import { browserProcesses } from '../support/devtools.js';
import { temporaryFolder } from '../support/folder.js';
import { describeWith } from '../support/requirements.js';
import { serve } from '../support/server.js';
import { openShop, PRODUCTS, pageWith, TOOLTIPS, tooltipsOf } from './support.js';

const schemaFlag = (schema) => ['--schema', JSON.stringify(schema)];

test('a schema that finds nothing on a script shell suggests --render, and on another page does not', async () => {
  const twin = await openShop({ scripted: true });
  const notes = async (...args) => (await runCommand(args)).stderr;
  expect(await notes('extract', `${twin.url}/products`, ...schemaFlag(PRODUCTS))).toContain('--render');
  expect(await notes('extract', `${twin.url}/products/1`, ...schemaFlag({ fields: { name: 'h1' } }))).toContain(
    '--render',
  );
  const folder = temporaryFolder({ 'schema.json': JSON.stringify(PRODUCTS) });
  expect(await notes('crawl', `${twin.url}/products`, '--schema', `${folder}/schema.json`)).toContain('--render');
  const small = await serve({ '/': '<h1>Sold out</h1><script src=/count.js></script>' });
  expect(await notes('extract', small.url, ...schemaFlag(PRODUCTS))).not.toContain('--render');
});

test('with no browser on PATH the command says how to install one', async () => {
  const site = await serve({ '/': '<p>' });
  for (const command of ['page', 'crawl']) {
    const { status, stderr } = await runCommand([command, site.url, '--render'], {
      env: { PATH: '', TRAWLET_BROWSER: 'chromium' },
    });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/Install one with ".* install /)]);
  }
  expect(await runCommand(['page', '-', '--render'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('stdin'),
  });
});

describeWith(['chromium', 'ps'], '--render', () => {
  const expectNoBrowser = (pid) => expect.poll(() => browserProcesses(pid), { timeout: 20_000 }).toEqual([]);

  test('works with extract, select, links and page', async () => {
    const twin = await openShop({ scripted: true, products: 4, pageSize: 2 });
    const lines = async (...args) => (await runCommand(args)).lines;
    const url = `${twin.url}/browse`;
    expect((await lines('extract', url, '--render', ...schemaFlag(TOOLTIPS))).map((line) => JSON.parse(line))).toEqual(
      tooltipsOf(twin),
    );
    expect(await lines('select', 'h3', url, '--actions', '[{"click": ".more"}]')).toEqual(
      tooltipsOf(twin).map(({ name }) => name),
    );
    expect(await lines('links', url, '--wait-for', '.product')).toContain(`${twin.url}/products/2`);
    expect(await lines('page', url, '--render', '--markdown')).toContain('# Products');
  });

  test('actions work from a job file, and flags add to its settings', async () => {
    const twin = await openShop({ scripted: true, products: 6, pageSize: 2 });
    const job = `start: ${twin.url}/browse\nrender:\n  actions:\n    - repeat:\n        - click: .more\n`;
    const cwd = temporaryFolder({ 'job.yaml': job });
    const { lines } = await runCommand(['crawl', '--job', 'job.yaml', '--tabs', '1'], { cwd });
    expect(lines).toContain(`${twin.url}/products/6`);
  });

  test.each([
    ['crawl', 'SIGINT'],
    ['page', 'SIGINT'],
    ['crawl', 'SIGKILL'],
  ])('%s leaves no process after %s', async (command, signal) => {
    let seen;
    const interrupt = () => {
      seen = browserProcesses(child.pid).length;
      child.kill(signal);
    };
    const site = await serve({
      '/': pageWith(`fetch('/now'); setTimeout(() => { for (;;); }, 50)`),
      '/now': interrupt,
    });
    const { child, result } = startCommand([command, site.url, '--render']);
    await result;
    expect(seen).toBeGreaterThan(0);
    await expectNoBrowser(child.pid);
  });

  test('a program that never closes its client ends all the same, and so does its browser', async () => {
    const site = await serve({ '/': '<p>' });
    const program = `import { Client } from 'trawlet'; await new Client({ render: true }).fetch('${site.url}')`;
    const child = spawn(process.execPath, ['--input-type=module', '--eval', program], { timeout: 45_000 });
    expect(await once(child, 'exit')).toEqual([0, null]);
    await expectNoBrowser(child.pid);
  });
});
