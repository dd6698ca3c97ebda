import type { Output, OutputTarget } from '../../export/output.js';
import type { StateFile } from '../state-file.js';

export async function openStateFile(path: string): Promise<StateFile> {
  return (await import('../state-file.js')).openStateFile(path);
}

export async function createOutput(target: OutputTarget): Promise<Output> {
  return (await import('../output/index.js')).createOutput(target);
}
