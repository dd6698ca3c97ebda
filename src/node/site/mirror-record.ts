import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InvalidOption } from '../../errors.js';
import type { HeaderMap } from '../../http/transport.js';
import { statOf } from './file-response.js';
import { digestOf, RECORDS_FOLDER } from './mirror-path.js';

const FORMAT_VERSION = 1;

/**
 * What a mirror knows of one URL. `file` is relative to the mirror, with forward slashes. A redirect or a page
 * that is gone has one only if it was a page before.
 */
export interface MirrorRecord {
  url: string;
  status: number;
  headers: HeaderMap;
  file?: string;
  /** The file is from an earlier answer, and is not this one's body. */
  stale?: boolean;
}

function recordPath(root: string, url: string): string {
  const digest = digestOf(url);
  return join(root, RECORDS_FOLDER, digest[0], `${digest}.json`);
}

function madeMark(root: string, hostFolder: string): string {
  return join(root, RECORDS_FOLDER, 'hosts', hostFolder);
}

/** Notes that a host's folder is the mirror's own, so that every file in it has a record. */
export function markAsMade(root: string, hostFolder: string): void {
  mkdirSync(madeMark(root, hostFolder), { recursive: true });
}

export function isMadeByMirror(root: string, hostFolder: string): boolean {
  return statOf(madeMark(root, hostFolder)) !== undefined;
}

export function readRecord(root: string, url: string): MirrorRecord | undefined {
  const path = recordPath(root, url);
  if (!statOf(path)?.size) return undefined;
  try {
    const { version, ...record } = JSON.parse(readFileSync(path, 'utf8'));
    if (version !== FORMAT_VERSION)
      throw new Error(`it has format ${version}, and this version reads ${FORMAT_VERSION}`);
    return record;
  } catch (cause) {
    throw new InvalidOption(`The mirror's record ${path} cannot be read: ${(cause as Error).message}.`, { cause });
  }
}

export function writeRecord(root: string, record: MirrorRecord): void {
  const path = recordPath(root, record.url);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.part`, JSON.stringify({ version: FORMAT_VERSION, ...record }));
  renameSync(`${path}.part`, path);
}
