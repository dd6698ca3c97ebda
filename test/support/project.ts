import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { temporaryFolder } from './folder.js';

export const projectPath = (...parts) => join(fileURLToPath(new URL('../..', import.meta.url)), ...parts);

export const readProjectFile = (path) => readFileSync(projectPath(path), 'utf8');

/** The paths, from the project's root, of the files under `folder` whose names match. */
export const projectFiles = (folder, pattern) =>
  readdirSync(projectPath(folder), { recursive: true })
    .map((file) => `${folder}/${file.replaceAll(sep, '/')}`)
    .filter((file) => pattern.test(file))
    .sort();

/** A temporary folder in which `trawlet` is the built package, as in a user's project. */
export function userFolder(files) {
  const folder = temporaryFolder(files);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(projectPath(), join(folder, 'node_modules/trawlet'), 'junction');
  return folder;
}

/** Runs a program to its end, and gives `{ stdout, stderr }`. If it fails, the error holds all that it printed. */
export function runProgram(program, args, { cwd, env } = {}) {
  return new Promise((resolve, reject) => {
    const options = { cwd, env: { ...process.env, NO_COLOR: '1', ...env }, maxBuffer: Infinity };
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve({ stdout, stderr }),
    );
    child.stdin.end();
  });
}
