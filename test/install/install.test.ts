// Installs the package outside the checkout and uses it as a stranger would. It needs the npm registry.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startShop } from '../../examples/shop/server.js';
import { copyProject } from '../../scripts/copy-project.js';
import { createTemporaryFolder, readLines, startWranglerDev } from '../../scripts/wrangler.js';
import { SHOP } from '../smoke/shop.js';
import { MANUAL, programsOf, runnable } from '../support/manual.js';
import { projectPath, readProjectFile, runProgram } from '../support/project.js';
import { describeWith } from '../support/requirements.js';

/** Each runtime's program, and the arguments that run a file. */
const RUNTIMES = [[process.execPath], ['node24'], ['deno', 'run', '--allow-all'], ['bun']];

const scratch = createTemporaryFolder();
const shop = await startShop(SHOP);
afterAll(async () => {
  await shop.close();
  rmSync(scratch, { recursive: true, force: true });
});

async function packedFile() {
  await runProgram('npm', ['pack', '--pack-destination', scratch], { cwd: projectPath() });
  const file = readdirSync(scratch).find((name) => name.endsWith('.tgz'));
  return join(scratch, file);
}

async function gitUrl() {
  const cwd = copyProject(join(scratch, 'repository'));
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@a.test', '-c', 'commit.gpgSign=false'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Test']])
    await runProgram('git', args, { cwd });
  return `git+${pathToFileURL(cwd)}`;
}

function expectAllOk(report) {
  expect(Object.keys(report).length).toBeGreaterThan(10);
  expect(Object.entries(report).filter(([, outcome]) => outcome !== 'ok')).toEqual([]);
}

describe.each([
  ['npm pack', packedFile],
  ['a git URL', gitUrl],
])('installed from %s', (_, makeSource) => {
  const cwd = join(scratch, makeSource.name);
  const write = (file, text) => writeFileSync(join(cwd, file), text);
  let installLog;

  beforeAll(async () => {
    for (const folder of ['test/smoke', 'test/install/consumers'])
      cpSync(projectPath(folder), cwd, { recursive: true });
    write('package.json', '{ "type": "module" }');
    const { stdout, stderr } = await runProgram('npm', ['install', '--engine-strict', await makeSource()], { cwd });
    installLog = stdout + stderr;
  });

  test('there is no engine warning, and no dependency runs a script or needs a compiler', () => {
    expect(installLog).not.toMatch(/EBADENGINE|deprecated/);
    const { packages } = JSON.parse(readFileSync(join(cwd, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages).filter((name) => packages[name].hasInstallScript)).toEqual([]);
  });

  test('npx finds the command', async () => {
    const { stdout } = await runProgram('npx', ['--no', '--', 'trawlet', '--version'], { cwd });
    expect(stdout.trim()).toBe(JSON.parse(readProjectFile('package.json')).version);
  });

  test('publint finds nothing', async () => {
    const publint = projectPath('node_modules/.bin/publint');
    const { stdout } = await runProgram(publint, ['--strict', '--pack', 'false', 'node_modules/trawlet'], { cwd });
    expect(stdout).not.toMatch(/Errors|Warnings/);
  });

  for (const [program, ...flags] of RUNTIMES) {
    const isOwn = program === process.execPath;
    const run = (...args) => runProgram(program, [...flags, ...args], { cwd });

    describeWith(isOwn ? [] : [program], `on ${isOwn ? `Node ${process.version}` : program}`, () => {
      test('the command crawls a site', async () => {
        const { stdout, stderr } = await run('node_modules/trawlet/dist/cli.cjs', 'crawl', shop.url, '--depth', '3');
        const products = stdout.split('\n').filter((url) => /\/products\/\d+$/.test(url));
        expect(products).toHaveLength(SHOP.products);
        expect(stderr).not.toMatch(/warning/i);
      });

      test("the README's quick start runs", async () => {
        write('quick-start.js', runnable(programsOf('README.md')[0], shop.url));
        const { stdout, stderr } = await run('quick-start.js');
        expect(stdout).toContain(shop.catalog.find(1).name);
        expect(stderr).toBe('');
      });

      test('the smoke suite passes', async () => expectAllOk(JSON.parse((await run('on-disk.js', shop.url)).stdout)));
    });
  }

  describe('types', () => {
    const ownTypes = (name) => projectPath('node_modules', name, 'index.d.ts');

    async function errorsIn(files, module, lib) {
      const compilerOptions = {
        strict: true,
        skipLibCheck: false,
        noEmit: true,
        target: 'es2023',
        types: [],
        module,
        lib,
      };
      write('tsconfig.check.json', JSON.stringify({ compilerOptions, files }));
      const tsc = projectPath('node_modules/.bin/tsc');
      return (await runProgram(tsc, ['-p', 'tsconfig.check.json'], { cwd })).stdout;
    }

    // "preserve" resolves as a bundler does.
    test.each(['nodenext', 'preserve'])("resolve with module %s, given only Node's globals", async (module) => {
      expect(await errorsIn(['library.ts', 'files.ts', ownTypes('@types/node')], module, ['es2023'])).toBe('');
    });

    test("resolve given only a browser's globals", async () => {
      expect(await errorsIn(['library.ts'], 'preserve', ['es2023', 'dom'])).toBe('');
    });

    test("resolve given only a Worker's globals", async () => {
      const files = ['select-worker.ts', 'mounted-worker.ts', ownTypes('@cloudflare/workers-types')];
      expect(await errorsIn(files, 'preserve', ['esnext'])).toBe('');
    });

    test("the manual's TypeScript examples compile", async () => {
      const examples = MANUAL.flatMap(programsOf).filter(({ language }) => language === 'ts');
      const fileOf = ({ place }) => `${place.replace(/\W/g, '-')}.ts`;
      for (const example of examples) write(fileOf(example), example.code);
      const lib = ['esnext', 'dom', 'dom.iterable', 'dom.asynciterable'];
      expect(await errorsIn([...examples.map(fileOf), ownTypes('@types/node')], 'nodenext', lib)).toBe('');
    });
  });

  describe("in a user's own Worker", () => {
    const ownConfig = readProjectFile('wrangler.toml');

    async function serve(main, settings) {
      write(
        'wrangler.toml',
        `name = "user"\nmain = "${main}"\n${ownConfig.match(/^compatibility_date.*/m)}\n${settings}`,
      );
      const worker = await startWranglerDev(['--cwd', cwd, '--port', '0', '--inspector-port', '0']);
      onTestFinished(() => worker.stop());
      expect(worker.output()).not.toMatch(/warning/i);
      return worker.url;
    }

    test('select works, with no compatibility flag', async () => {
      const url = await serve('select-worker.ts', '');
      const names = await (await fetch(`${url}/?url=${shop.url}/products`)).json();
      expect(names).toEqual([1, 2, 3].map((id) => shop.catalog.find(id).name));
    });

    test('the smoke suite passes', async () => {
      const url = await serve('in-workerd.js', '');
      expectAllOk(await (await fetch(`${url}/?shop=${shop.url}`)).json());
    });

    test('trawlet/worker, mounted under a path, crawls a site and serves the studio', async () => {
      const settings = [
        ownConfig.match(/^compatibility_flags.*/m),
        'vars = { API_TOKEN = "test-token", ALLOW_PRIVATE_HOSTS = "true" }',
        ownConfig.slice(ownConfig.indexOf('[durable_objects]')),
      ];
      const base = `${await serve('mounted-worker.ts', settings.join('\n'))}/scraper`;
      const headers = { authorization: 'Bearer test-token', 'content-type': 'application/json' };
      const body = JSON.stringify({ start: shop.url, depth: 3 });
      const { id } = await (await fetch(`${base}/v1/crawls`, { method: 'POST', headers, body })).json();
      const found = [];
      for await (const event of readLines(await fetch(`${base}/v1/crawls/${id}/events`, { headers }))) {
        if (event.type === 'found' && /\/products\/\d+$/.test(event.url)) found.push(event.url);
      }
      expect(found).toHaveLength(SHOP.products);
      expect((await fetch(`${base}/studio/app.js`)).status).toBe(200);
    });
  });
});
