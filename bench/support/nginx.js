import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Serves a folder on loopback. Gives its `url`, and `close`. */
export async function serveFolder(root) {
  const folder = mkdtempSync(join(tmpdir(), 'trawlet-nginx-'));
  const port = await freePort();
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${folder};`);
  const config = `daemon off; master_process off; pid ${folder}/pid; events {}
    http {
      types { text/html html; text/css css; text/plain txt py; image/png png; image/svg+xml svg; }
      default_type application/octet-stream; charset utf-8;
      access_log off; log_not_found off; sendfile on; keepalive_requests 1000000; ${scratch.join(' ')}
      server { listen 127.0.0.1:${port}; root "${root}"; }
    }`;
  writeFileSync(join(folder, 'nginx.conf'), config);
  const nginx = spawn('nginx', ['-c', join(folder, 'nginx.conf'), '-e', 'stderr'], { stdio: 'inherit' });
  await once(nginx, 'spawn');
  const url = `http://127.0.0.1:${port}/`;
  while (!(await fetch(url, { method: 'HEAD' }).catch(() => false))) {
    if (nginx.exitCode !== null) throw new Error('nginx did not start.');
    await sleep(20);
  }
  const close = async () => {
    nginx.kill();
    await once(nginx, 'exit');
    rmSync(folder, { recursive: true, force: true });
  };
  return { url, close };
}
