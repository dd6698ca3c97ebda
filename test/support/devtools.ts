import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { browserFlags } from '../../src/node/browser/flags.js';
import { chromiumPath } from './requirements.js';

/**
 * Starts a Chromium with a DevTools address, as a user would. Unlike one that Trawlet starts, it can reach loopback by
 * itself. `kill` ends it at once.
 */
export async function startDevtools(port = 0) {
  const profile = mkdtempSync(join(tmpdir(), 'trawlet-'));
  const flags = browserFlags(profile).filter((flag) => !/^--(remote-debugging|host-resolver|webrtc)/.test(flag));
  flags.push(`--remote-debugging-port=${port}`, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1');
  const env = { ...process.env, TMPDIR: profile };
  const child = spawn(chromiumPath, flags, { detached: true, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  const socketUrl = await new Promise((resolve, reject) => {
    let log = '';
    child.stderr.on('data', (data) => {
      log += data;
      const found = /listening on (ws:\S+)\s/.exec(log);
      if (found) resolve(found[1]);
    });
    exited.then(() => reject(new Error(log)));
  });
  const kill = async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  const { port: actualPort } = new URL(socketUrl);
  return { url: `http://127.0.0.1:${actualPort}`, port: actualPort, socketUrl, kill };
}

/** A Chromium with a DevTools address for the tests of the enclosing suite. `restart` kills it and starts another. */
export function useDevtools() {
  const browser = {
    async restart() {
      await browser.kill();
      Object.assign(browser, await startDevtools(browser.port));
    },
  };
  beforeAll(async () => {
    Object.assign(browser, await startDevtools());
  });
  afterAll(() => browser.kill?.());
  return browser;
}

/** The live processes of the browsers that Trawlet has started in the process `owner`. */
export function browserProcesses(owner = process.pid) {
  const lines = execFileSync('ps', ['-eww', '-o', 'pid=,args='], { encoding: 'utf8' }).split('\n');
  return lines
    .filter((line) => line.includes(`trawlet-browser-${owner}-`))
    .map((line) => ({ pid: Number.parseInt(line, 10), type: /--type=([\w-]+)/.exec(line)?.[1] ?? 'browser' }));
}
