import { DownloadError, InvalidOption } from '../errors.js';
import type { ClientOptions } from '../http/options.js';
import type { Cache, FileReader } from '../http/transport.js';

export async function openFolders(_options: ClientOptions): Promise<FileReader> {
  return async ({ href }) => {
    throw new DownloadError('forbidden_file', `${href} cannot be read: this runtime has no files.`, { url: href });
  };
}

export async function openCache(_folder: string, _options: ClientOptions): Promise<Cache> {
  throw new InvalidOption('"cache" is not available here: this runtime has no files.');
}
