import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectFolder = fileURLToPath(new URL('..', import.meta.url));

// Without these, wrangler reports usage, looks for updates and downloads sample request data.
export const OFFLINE = {
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
};

export const createToken = () => randomBytes(32).toString('base64url');

export const createTemporaryFolder = () => mkdtempSync(join(tmpdir(), 'trawlet-'));

/** Starts wrangler in the project's folder. It is stopped when this process exits. */
export function spawnWrangler(args, stdio) {
  const program = createRequire(import.meta.url).resolve('wrangler');
  const env = { ...OFFLINE, ...process.env };
  const child = spawn(process.execPath, ['--no-warnings', program, ...args], { cwd: projectFolder, env, stdio });
  const stop = () => child.kill();
  process.once('exit', stop);
  child.once('exit', () => process.off('exit', stop));
  return child;
}

/** Runs wrangler to its end, and gives `{ ok, output }`. `show` passes the output on; `input` is its standard input. */
export async function runWrangler(args, { show = false, input } = {}) {
  const out = show ? 'inherit' : 'pipe';
  const child = spawnWrangler(args, [input === undefined ? 'inherit' : 'pipe', out, out]);
  const output = collectOutput(child);
  child.stdin?.end(input);
  const [status] = await once(child, 'close');
  return { ok: status === 0, output: output() };
}

function collectOutput(child) {
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (data) => (output += data));
  return () => output;
}

/** Runs `wrangler dev` on loopback, and resolves once it takes requests. */
export async function startWranglerDev(args, { show = false } = {}) {
  const out = show ? 'inherit' : 'pipe';
  const child = spawnWrangler(['dev', '--ip', '127.0.0.1', ...args], ['ignore', out, out, 'ipc']);
  const output = collectOutput(child);
  const exited = once(child, 'exit');
  const port = await new Promise((resolve, reject) => {
    child.on('message', (message) => {
      const { event, port } = JSON.parse(message);
      if (event === 'DEV_SERVER_READY') resolve(port);
    });
    // After a failed build, wrangler waits for the files to change.
    child.stderr?.once('data', function stopOnFailure() {
      if (/Build failed|failed to start/.test(output())) child.kill();
      else child.stderr.once('data', stopOnFailure);
    });
    exited.then(() => reject(new Error(`wrangler dev did not start.\n${output()}`)));
  });
  const stop = async () => {
    child.kill();
    await exited;
  };
  return { url: `http://127.0.0.1:${port}`, pid: child.pid, output, exited, stop };
}

/**
 * The Worker on a free port, with a token and storage of its own and loopback targets allowed. `vars` are its settings.
 * `api(path, init)` is `fetch` with the token, where `init.json` is a body to post. Given a `folder`, the storage
 * outlives `stop()`.
 */
export async function startWorker({ vars = {}, folder, main, inspectorPort = 0 } = {}) {
  const home = folder ?? createTemporaryFolder();
  const settings = { API_TOKEN: createToken(), ALLOW_PRIVATE_HOSTS: 'true', ...vars };
  const envFile = join(home, 'settings.env');
  const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
  writeFileSync(envFile, lines.join(''));
  const dev = await startWranglerDev([
    ...(main ? [main] : []),
    ...['--port', '0', '--inspector-port', String(inspectorPort), '--log-level', 'warn'],
    ...['--persist-to', home, '--env-file', envFile],
  ]);
  const api = (path, { json, headers, ...init } = {}) =>
    fetch(dev.url + path, {
      ...(json !== undefined && { method: 'POST', body: JSON.stringify(json) }),
      ...init,
      headers: {
        authorization: `Bearer ${settings.API_TOKEN}`,
        ...(json !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
  const stop = async () => {
    await dev.stop();
    if (!folder) rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  return { ...dev, token: settings.API_TOKEN, api, stop };
}

/** The values of an NDJSON reply, as they arrive. */
export async function* readLines(response) {
  let rest = '';
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const lines = text.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}
