import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const cliPath = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));

/** Starts the built command. `result` resolves to `{ status, signal, stdout, stderr, lines }` when it has ended. */
export function startCommand(args, { input = '', cwd, env, nodeFlags = [] } = {}) {
  const child = spawn(process.execPath, [...nodeFlags, cliPath, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  // The command may end without reading its input.
  child.stdin.on('error', () => {}).end(input);
  const result = new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (status, signal) => {
      resolve({ status, signal, ...output, lines: output.stdout.split('\n').filter(Boolean) });
    });
  });
  return { child, result };
}

export const runCommand = (args, options) => startCommand(args, options).result;
