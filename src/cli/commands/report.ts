import { type LinkEntry, LinkGraph, type LinkReport } from '../../crawl/report.js';
import { type Command, Option } from '../commander.js';
import { addCrawlFlags, type CrawlFlags } from '../crawl/crawl-flags.js';
import { planFromFlags } from '../crawl/plan-from-flags.js';
import { impliedFormat, printRows } from '../crawl/print-events.js';
import { interruptible, runCrawl } from '../crawl/run-crawl.js';
import { addExamples } from '../flags.js';
import { writeOutput } from '../output.js';

interface Flags extends CrawlFlags {
  format?: 'text' | 'json' | 'ndjson' | 'csv';
  broken?: boolean;
  failOnBroken?: boolean;
}

const COLUMNS = ['url', 'status', 'target', 'error', 'skipped', 'from'];

function describe({ url, status, target, error, skipped, backlinks }: LinkEntry): string {
  const fate = status ?? error?.code ?? `not checked: ${skipped}`;
  return `${url}${target ? ` -> ${target}` : ''} (${fate})\n${backlinks.map((from) => `  from ${from}\n`).join('')}`;
}

function* textOf({ urls, broken }: LinkReport, onlyBroken: boolean): Generator<string> {
  if (!onlyBroken) {
    yield `Backlinks of ${urls.length} URLs:\n`;
    for (const entry of urls) yield describe(entry);
    yield '\n';
  }
  yield broken.length === 0 ? 'No broken links.\n' : `Broken links: ${broken.length}\n`;
  for (const entry of broken) yield describe(entry);
  const unchecked = urls.filter(({ skipped }) => skipped !== undefined);
  const hint = unchecked.some(({ skipped }) => skipped === 'scope') ? ' (--external checks those out of scope)' : '';
  if (unchecked.length > 0) yield `Not checked: ${unchecked.length}${hint}\n`;
}

/** CSV has a row for each link, so that a spreadsheet can sort by either end. */
function rowsOf({ backlinks, error, ...entry }: LinkEntry): unknown[] {
  return (backlinks.length > 0 ? backlinks : [null]).map((from) => ({ ...entry, error: error?.code, from }));
}

async function print(report: LinkReport, { format: named, out, broken: onlyBroken = false }: Flags): Promise<void> {
  const format = named ?? impliedFormat(out) ?? 'text';
  if (format === 'text' || format === 'urls') return writeOutput(textOf(report, onlyBroken), out);
  if (format === 'json')
    return writeOutput([`${JSON.stringify(onlyBroken ? { broken: report.broken } : report, null, 2)}\n`], out);
  async function* rows(): AsyncGenerator<unknown[]> {
    for (const entry of onlyBroken ? report.broken : report.urls) yield format === 'csv' ? rowsOf(entry) : [entry];
  }
  return printRows(rows(), { format, columns: COLUMNS }, out);
}

async function run(urls: string[], flags: Flags, signal: AbortSignal): Promise<void> {
  const plan = await planFromFlags(urls, flags, { signal, links: true }, { depth: 'all' });
  const graph = new LinkGraph();
  const onFailure = (error: Error): never => {
    throw error;
  };
  for await (const events of runCrawl(plan, { quiet: flags.quiet, fromStart: true, onFailure })) {
    for (const event of events) graph.add(event);
  }
  const report = graph.report();
  await print(report, flags);
  if (flags.failOnBroken && report.broken.length > 0) process.exitCode = 1;
}

export function define(command: Command): void {
  command
    .addOption(new Option('-f, --format <format>', '(default: text)').choices(['text', 'json', 'ndjson', 'csv']))
    .option('--broken', 'list only the broken links')
    .option('--fail-on-broken', 'exit with status 1 if any link is broken');
  addCrawlFlags(command, 'all');
  addExamples(
    command,
    'trawlet report example.com --broken --assets --external',
    'trawlet report ./public -o links.csv',
  );
  command.action((urls: string[], flags: Flags) => interruptible((signal) => run(urls, flags, signal)));
}
