// Runs the Worker's tests on a recent workerd, in a scratch copy. The project's own wrangler is the last that runs on
// Node 20, so this needs a newer Node. Arguments go to vitest.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { copyProject } from './copy-project.js';
import { createTemporaryFolder, projectFolder } from './wrangler.js';

const RECENT = ['wrangler@4.173.1', '@cloudflare/vitest-pool-workers@npm:@cloudflare/vitest-plugin@1.11.3'];

if (Number.parseInt(process.versions.node, 10) < 22) throw new Error('A recent wrangler needs Node 22 or later.');

const cwd = copyProject(createTemporaryFolder());
process.once('exit', () => rmSync(cwd, { recursive: true, force: true }));
const env = { TRAWLET_TEST_DATA: join(projectFolder, '../shared/data'), ...process.env };

function npm(...args) {
  if (spawnSync('npm', args, { cwd, env, stdio: 'inherit' }).status !== 0) process.exit(1);
}

npm('install', '--no-save', '--ignore-scripts', ...RECENT);
npm('test', '--', ...(process.argv.length > 2 ? process.argv.slice(2) : ['test/worker']));
