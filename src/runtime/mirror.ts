import { InvalidOption } from '../errors.js';
import type { Mirror } from '../http/transport.js';

export async function openMirror(_folder: string): Promise<Mirror> {
  throw new InvalidOption('"mirror" and "markdown" are not available here: this runtime has no files.');
}
