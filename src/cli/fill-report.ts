import type { FillRates } from '../extract/schema/fill-rates.js';
import { note } from './messages.js';

/** Writes the number of records, and how many of them have each field, to stderr. */
export function noteFillRates(fill: FillRates, title = ''): void {
  note(`${title}${fill.records} record${fill.records === 1 ? '' : 's'}`);
  if (fill.records === 0) return;
  const rates = fill.rates();
  const width = rates.reduce((widest, { name }) => Math.max(widest, name.length), 0);
  for (const { name, filled, rate } of rates) {
    // Rounding must not hide that a field is sometimes missing, or sometimes there.
    const percent = filled > 0 && rate < 0.01 ? '<1' : String(Math.floor((filled * 100) / fill.records));
    note(`  ${name.padEnd(width)}  ${percent.padStart(3)}%  ${filled}`);
  }
}
