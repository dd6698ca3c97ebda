import type { CrawlStore } from '../crawl/store/store.js';
import { InvalidOption } from '../errors.js';
import type { Output, OutputTarget } from '../export/output.js';

export async function openStateFile(_path: string): Promise<CrawlStore & { close(): void }> {
  throw new InvalidOption('"state" is not available here: this runtime has no files. Pass a "store".');
}

export async function createOutput(_target: OutputTarget): Promise<Output> {
  throw new InvalidOption('Folders and databases are not available here as "output". Pass an Output of your own.');
}
