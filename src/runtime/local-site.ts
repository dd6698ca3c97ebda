import { DownloadError, InvalidOption } from '../errors.js';
import type { Cache, FileReader } from '../http/transport.js';

export async function openFolders(): Promise<FileReader> {
  return async ({ href }) => {
    throw new DownloadError('forbidden_file', `${href} cannot be read: this runtime has no files.`, { url: href });
  };
}

export async function openCache(): Promise<Cache> {
  throw new InvalidOption('"cache" is not available here: this runtime has no files.');
}
