import { ExportError } from '../errors.js';

const bigintAsText = (_key: string, value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);

/** A value as one line of JSON. A bigint becomes a string, which no reader rounds. */
export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value) ?? 'null';
  } catch {
    // A replacer slows every value down, so it is only for the records that need one.
    try {
      return JSON.stringify(value, bigintAsText);
    } catch (cause) {
      throw new ExportError(`A record cannot be written as JSON: ${(cause as Error).message}`, { cause });
    }
  }
}

/** Whether a value is a set of named fields, as opposed to a list, a date or a scalar. */
export function hasFields(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return false;
  return !('toJSON' in value && typeof value.toJSON === 'function');
}

/** A record as named fields. A bare value is the field `value`. */
export function fieldsOf(record: unknown): Record<string, unknown> {
  return hasFields(record) ? record : { value: record };
}

/** A value as the text of one cell: a string as it is, a date in ISO form, a list or an object as JSON. */
export function toText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return String(value);
  const json = toJson(value);
  return json.startsWith('"') ? JSON.parse(json) : json;
}
