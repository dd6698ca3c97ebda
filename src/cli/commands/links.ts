import { links } from '../../extract/links.js';
import type { Command } from '../commander.js';
import { addExamples, addInputFlags, type InputFlags } from '../flags.js';
import { openInput } from '../input.js';
import { warn } from '../messages.js';
import { linesOf, writeOutput } from '../output.js';

interface LinksFlags extends InputFlags {
  format: 'urls' | 'ndjson';
}

export function define(command: Command): void {
  command.addOption(
    command
      .createOption('-f, --format <format>', 'a URL a line, or JSON with its rel')
      .choices(['urls', 'ndjson'])
      .default('urls'),
  );
  addInputFlags(command);
  addExamples(command, 'trawlet links example.com', 'cat saved.html | trawlet links - --url https://example.com/docs/');
  command.action(async (input: string, flags: LinksFlags) => {
    const { source, options, tree } = await openInput(input, flags);
    if (options.url === undefined) warn('Without --url, relative links cannot be resolved and are left out.');
    const found = links(tree ?? source, options).batches();
    await writeOutput(linesOf(found, flags.format === 'urls' ? (link) => link.url : JSON.stringify), flags.out);
  });
}
