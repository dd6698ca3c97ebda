import type { Mirror } from '../../http/transport.js';

export async function openMirror(folder: string): Promise<Mirror> {
  return (await import('../site/mirror.js')).FolderMirror.open(folder);
}
