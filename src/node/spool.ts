import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { CsvColumns } from '../export/csv-columns.js';
import { createExporter, type ExportOptions } from '../export/exporter.js';
import { toJson } from '../export/json.js';
import { type OutputTable, rowNumbering } from '../export/output.js';
import { temporaryPath } from './replace-file.js';

const READ_SIZE = 1 << 18;

/**
 * Records waiting on disk until all their columns, and the last record of each key, are known. The file has no name,
 * so a killed process leaves nothing behind.
 */
export class Spool {
  readonly #file: number;
  readonly #rowOf: (data: unknown) => number;
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  #size = 0;

  constructor(folder: string, key?: OutputTable['key']) {
    const path = temporaryPath(folder);
    this.#file = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    this.#rowOf = rowNumbering(key);
  }

  add(records: Iterable<unknown>): void {
    let text = '';
    for (const record of records) {
      const json = `${toJson(record)},`;
      const row = this.#rowOf(record);
      this.#starts[row] = this.#size;
      this.#size += Buffer.byteLength(json);
      this.#ends[row] = this.#size;
      text += json;
    }
    writeFileSync(this.#file, text);
  }

  /** The pieces of the document that holds the records. */
  *export(options: ExportOptions): Generator<string> {
    const columns = options.columns ?? (options.format === 'csv' ? this.#columns() : undefined);
    const exporter = createExporter({ ...options, columns });
    for (const batch of this.#batches()) yield exporter.write(batch);
    yield exporter.end();
  }

  close(): void {
    closeSync(this.#file);
  }

  #columns(): string[] {
    const columns = new CsvColumns();
    for (const batch of this.#batches()) for (const record of batch) columns.add(record);
    return columns.names();
  }

  *#batches(): Generator<unknown[]> {
    const count = this.#starts.length;
    let text = '';
    for (let row = 0; row < count; ) {
      const start = this.#starts[row];
      let end = this.#ends[row++];
      while (row < count && this.#starts[row] === end && end - start < READ_SIZE) end = this.#ends[row++];
      const bytes = Buffer.allocUnsafe(end - start);
      text += bytes.toString('utf8', 0, readSync(this.#file, bytes, 0, bytes.length, start));
      if (text.length < READ_SIZE && row < count) continue;
      yield JSON.parse(`[${text.slice(0, -1)}]`);
      text = '';
    }
  }
}
