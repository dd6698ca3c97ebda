import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startShop } from '../../examples/shop/server.js';
import { MANUAL, programsOf, runnable } from '../support/manual.js';
import { projectPath, runProgram, userFolder } from '../support/project.js';
import { describeWith } from '../support/requirements.js';

const shop = await startShop();
afterAll(() => shop.close());

const GUARD = projectPath('test/support/shop-only.cjs');

const run = (code) =>
  runProgram(process.execPath, ['--require', GUARD, 'example.mjs'], {
    cwd: userFolder({ 'example.mjs': code }),
    env: { SHOP_URL: shop.url },
  });

async function check(program) {
  const { stdout } = await run(runnable(program, shop.url));
  if (program.code.includes('console.log')) expect(stdout).not.toMatch(/^(undefined|null|\[\])?\s*$/);
}

const programs = MANUAL.flatMap(programsOf);
const renders = ({ code }) => /\brender\b/.test(code);

for (const program of programs.filter((program) => !renders(program))) {
  test(`the example at ${program.place} runs`, () => check(program));
}

describeWith(['chromium'], 'examples that render', () => {
  for (const program of programs.filter(renders)) test(`the example at ${program.place} runs`, () => check(program));
});

test('an example is stopped before it reaches any address but that of the shop', async () => {
  const other = await startShop();
  onTestFinished(() => other.close());
  for (const call of ['fetch', 'new Client().fetch']) {
    await expect(run(`import { Client } from 'trawlet'; await ${call}('${other.url}');`)).rejects.toThrow(
      'tried to reach',
    );
  }
  expect(other.requests).toEqual([]);
});
