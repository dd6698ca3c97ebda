import { CrawlError, ExportError } from '../errors.js';

/** Runs a step of writing to `place`, and turns the failure of a disk or a driver into an `ExportError`. */
export async function writing<T>(place: string, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    if (cause instanceof CrawlError) throw cause;
    throw new ExportError(`Cannot write to ${place}: ${(cause as Error).message}`, { cause });
  }
}
