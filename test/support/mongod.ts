import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { closedPort } from './server.js';

/** Starts a real mongod on loopback. After `kill`, `start` brings it back with its data; `close` removes it all. */
export async function startMongod() {
  const folder = mkdtempSync(join(tmpdir(), 'trawlet-mongod-'));
  const { port } = new URL(await closedPort());
  let child = null;
  const start = () =>
    new Promise((resolve, reject) => {
      const flags = ['--dbpath', folder, '--port', port, '--bind_ip', '127.0.0.1', '--nounixsocket'];
      child = spawn('mongod', [...flags, '--wiredTigerCacheSizeGB', '0.25'], { stdio: ['ignore', 'pipe', 'inherit'] });
      child.stdout.setEncoding('utf8').on('data', (text) => text.includes('Waiting for connections') && resolve());
      child.on('error', reject).on('exit', (status) => reject(new Error(`mongod ended with status ${status}.`)));
    });
  const kill = async () => child.kill('SIGKILL') && (await once(child, 'exit'));
  const close = async () => {
    await kill();
    rmSync(folder, { recursive: true, force: true });
  };
  await start();
  return { url: `mongodb://127.0.0.1:${port}`, start, kill, close };
}
