import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { projectFolder } from './wrangler.js';

/** Copies the files that git would commit, as they are now, into `folder`. */
export function copyProject(folder) {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const files = execFileSync('git', listing, { cwd: projectFolder, encoding: 'utf8' }).split('\0');
  for (const file of files.filter((name) => name && existsSync(join(projectFolder, name)))) {
    cpSync(join(projectFolder, file), join(folder, file));
  }
  return folder;
}
