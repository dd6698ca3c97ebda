import { ExportError, InvalidOption } from '../errors.js';
import { flatten, parentPaths } from './csv-columns.js';
import type { Exporter } from './exporter.js';
import { toText } from './json.js';

/** How CSV is written. */
export interface CsvOptions {
  /** The columns to write, in order; `a.b` names a nested field. By default, those of the first record. */
  columns?: readonly string[];
  /** One character. Default: a comma. */
  delimiter?: string;
  /** Starts with a byte order mark, without which Excel misreads UTF-8. Default: true. */
  bom?: boolean;
  /** Writes the columns' names as the first row. Default: true. */
  header?: boolean;
}

// https://owasp.org/www-community/attacks/CSV_Injection; some spreadsheets trim a cell, or fold full-width signs.
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
/** A negative amount, or a dash for none. No formula can be written with these characters. */
const NEGATIVE_NUMBER = /^-(?:\p{Sc}?\d[\d.,]*(?: ?[%\p{Sc}])?)?$/u;
// Semicolons and tabs are quoted too: a spreadsheet that splits on them would otherwise start a cell inside a value.
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** Writes RFC 4180 CSV. */
export class CsvExporter implements Exporter {
  readonly #options: CsvOptions;
  readonly #delimiter: string;
  readonly #bom: string;
  #positions: Map<string, number> | undefined;
  #whole = new Set<string>();
  #count = 0;

  constructor(options: CsvOptions) {
    this.#options = options;
    this.#bom = options.bom === false ? '' : '\uFEFF';
    this.#delimiter = options.delimiter ?? ',';
    if (!/^[^"\r\n]$/.test(this.#delimiter)) {
      throw new InvalidOption('The CSV delimiter must be one character, and not a quote or a line break.');
    }
  }

  write(records: Iterable<unknown>): string {
    let text = '';
    for (const record of records) {
      if (!this.#positions) text += this.#header(this.#options.columns ?? [...flatten(record).keys()]);
      text += this.#row(record);
    }
    return text;
  }

  /** Writes rows of cells as they stand, in place of records. A header, if there is one, is the first. */
  writeRows(rows: Iterable<readonly string[]>): string {
    let text = '';
    for (const row of rows) {
      if (this.#count++ === 0) text = this.#bom;
      text += this.#line(row.map((cell) => this.#cell(cell)));
    }
    return text;
  }

  end(): string {
    return !this.#positions && this.#options.columns?.length ? this.#header(this.#options.columns) : '';
  }

  #header(columns: readonly string[]): string {
    const names = [...new Set(columns)];
    const parents = parentPaths(names);
    this.#positions = new Map(names.map((name, position) => [name, position]));
    this.#whole = new Set(names.filter((name) => !parents.has(name)));
    return this.#options.header === false ? this.#bom : this.#bom + this.#line(names.map((name) => this.#cell(name)));
  }

  #row(record: unknown): string {
    const cells: string[] = new Array(this.#positions?.size).fill('');
    this.#count++;
    for (const [column, value] of flatten(record, this.#whole)) {
      if (value === null || value === undefined) continue;
      const position = this.#positions?.get(column);
      if (position !== undefined) cells[position] = this.#cell(value);
      else if (!this.#options.columns) {
        throw new ExportError(
          `Record ${this.#count} has the key ${JSON.stringify(column)}, which the CSV header, written from the first record, lacks. Name the columns, or export to a file.`,
        );
      }
    }
    return this.#line(cells);
  }

  #line(cells: string[]): string {
    // Readers skip a blank line, so a row of one empty cell is quoted.
    return `${cells.join(this.#delimiter) || '""'}\r\n`;
  }

  #cell(value: unknown): string {
    let text = toText(value);
    if (typeof value !== 'number' && FORMULA.test(text) && !NEGATIVE_NUMBER.test(text)) text = `'${text}`;
    return NEEDS_QUOTES.test(text) || text.includes(this.#delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
  }
}
