import type { CsvOptions } from '../export/csv.js';
import type { TableOptions } from '../extract/page/tables.js';
import type { Command } from './commander.js';
import { count } from './flag-values.js';

export interface TableFlags extends Pick<CsvOptions, 'delimiter' | 'bom'>, TableOptions {}

// A tab is hard to type in a shell.
const delimiter = (text: string): string => (text === 'tab' || text === '\\t' ? '\t' : text);

/** The flags of a command that reads tables and writes CSV. */
export function addTableFlags(command: Command): void {
  command
    .option('--delimiter <character>', 'between the cells of CSV; "tab" for a tab (default: a comma)', delimiter)
    .option('--no-bom', 'start CSV without the byte order mark that Excel needs')
    .option('--max-spanned-cells <n>', 'how many cells colspan and rowspan may add (default: 2000000)', count);
}
