import type { Node } from '../dom/node.js';
import { CrawlError, InvalidOption } from '../errors.js';
import type { ExtractOptions } from '../extract/schema/extract.js';
import { type Suggestion, type SuggestOptions, suggestSchema } from '../extract/suggest/index.js';
import { isScriptShell, SHELL_HINT } from '../render/script-shell.js';
import { detectFormat } from '../select/format.js';
import { parseDocument } from '../select/parse.js';
import type { InputFlags } from './flags.js';
import { readInput } from './input.js';
import { timeOf } from './page-time.js';

interface Suggested {
  root: Node;
  /** At least one. */
  suggestions: Suggestion[];
  options: ExtractOptions;
}

/** Reads a page and finds its lists. It is an error if there are none. */
export async function suggestFor(input: string, flags: InputFlags & SuggestOptions): Promise<Suggested> {
  const { response, options, tree } = await readInput(input, flags);
  if (detectFormat(options) === 'json')
    throw new InvalidOption('Schemas are suggested for HTML and XML, and this is JSON.');
  const root = tree ?? parseDocument(response.content, options);
  const now = flags.now ?? timeOf(response);
  const suggestions = suggestSchema(root, { url: options.url, now, limit: flags.limit });
  if (suggestions.length === 0) {
    const hint = !tree && isScriptShell(root) ? ` ${SHELL_HINT}` : '';
    throw new CrawlError('no_records', `No repeated records were found in ${options.url ?? 'the page'}.${hint}`);
  }
  return { root, suggestions, options: { ...options, now } };
}
