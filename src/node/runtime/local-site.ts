import type { ClientOptions } from '../../http/options.js';
import type { Cache, FileReader } from '../../http/transport.js';

export async function openFolders(options: ClientOptions): Promise<FileReader> {
  return (await import('../site/folder.js')).folderReader(options);
}

export async function openCache(folder: string, options: ClientOptions): Promise<Cache> {
  return (await import('../site/cache.js')).FolderCache.open(folder, options);
}
