import { InvalidOption } from '../errors.js';
import type { CompiledSchema } from '../extract/schema/compiled-schema.js';
import { Client, type Loaded, type LoadOptions } from '../render/client.js';
import type { RenderOptions } from '../render/options.js';
import { clientOptions } from './client-options.js';
import type { InputFlags } from './flags.js';

/** Loads a URL or a file in a browser, and ends the browser. `url` is absent for stdin. */
export async function loadRendered(
  url: string | undefined,
  flags: InputFlags & Pick<LoadOptions, 'now'>,
  options: LoadOptions & { render: RenderOptions },
  schema: CompiledSchema | undefined,
): Promise<Loaded> {
  if (url === undefined || flags.url !== undefined) {
    throw new InvalidOption('--render needs the real address of a page: give a URL or a file, and not stdin or --url.');
  }
  const { method, body, now } = flags;
  const client = new Client({ ...clientOptions(flags), render: options.render });
  try {
    return await client.load(url, { ...options, method, body, now }, schema);
  } finally {
    await client.close();
  }
}
