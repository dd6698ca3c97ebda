import { CsvExporter } from '../export/csv.js';
import { createExporter, type ExportOptions } from '../export/exporter.js';
import type { Results } from '../html/scan.js';
import { UniqueNames } from '../unique-names.js';

function toRecord(names: string[], row: string[]): Record<string, string> {
  if (row.length > names.length) {
    const unique = new UniqueNames((name) => name, names);
    while (names.length < row.length) names.push(unique.take(`column_${names.length + 1}`));
  }
  return Object.fromEntries(row.map((text, column) => [names[column], text]));
}

/** Writes the results of `tableRows`, up to `limit` rows after the names. CSV takes them as they are. */
export async function* tableTexts(
  rows: Results<string[]>,
  options: ExportOptions,
  limit: number,
): AsyncGenerator<string> {
  const exporter = createExporter(options);
  let names: string[] | undefined;
  let left = limit + 1;
  for await (const all of rows.batches()) {
    const batch = all.slice(0, left);
    left -= batch.length;
    if (exporter instanceof CsvExporter) yield exporter.writeRows(batch);
    else {
      const keys = names ?? (batch.shift() as string[]);
      names = keys;
      yield exporter.write(batch.map((row) => toRecord(keys, row)));
    }
    if (left === 0) break;
  }
  yield exporter.end();
}
