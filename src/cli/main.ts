import { VERSION } from '../version.js';
import { COMMANDS } from './command-table.js';
import { Command } from './commander.js';
import { reportFailure } from './failure.js';
import { terminalSafe } from './messages.js';

const program = new Command('trawlet')
  .description("Stream web pages, query them and crawl sites, with the browser's answers.")
  .version(VERSION)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(`${terminalSafe(text.trim().replaceAll('\n', ' '))}\n`) })
  .addHelpText('after', '\nExample:\n  trawlet crawl example.com --depth 2');

const [first, second] = process.argv.slice(2);
const called = first === 'help' ? second : first;

async function run(): Promise<void> {
  for (const { name, summary, load } of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === called) (await load()).define(command);
  }
  await program.parseAsync();
}

// Not awaited: a module with a top-level await cannot be required.
run().catch((error) => {
  const status = reportFailure(error);
  // A download that nobody reads any more must not keep a failed command alive.
  if (status !== 0) process.stderr.write('', () => process.exit(status));
});
