import { Node } from '../../dom/node.js';
import { Unreadable } from '../convert/unreadable.js';
import { embeddedJson } from './json.js';
import type { JsonPath } from './json-path.js';
import type { FieldPlan } from './plan.js';
import type { Reading } from './reading.js';

const NOT_JSON = new Unreadable('is not JSON.');

/** Where a list is wanted, a path that leads to one array stands for its items. */
export function listItems(values: unknown[]): unknown[] {
  return values.length === 1 && Array.isArray(values[0]) ? values[0] : values;
}

export const isLinkedData = (match: unknown): boolean =>
  match instanceof Node && /ld\+json/i.test(match.getAttribute('type') ?? '');

/** What a path selects in the JSON that an element, an attribute or a string holds. Broken JSON is an issue. */
export function selectEmbedded(
  field: Pick<FieldPlan, 'path' | 'attr'>,
  path: JsonPath,
  match: unknown,
  reading: Reading,
): unknown[] | undefined {
  if (!(match instanceof Node) && typeof match !== 'string') return path(match);
  const text = match instanceof Node ? (field.attr ? match.getAttribute(field.attr) : match.getText()) : match;
  if (!text?.trim()) return [];
  const values = embeddedJson(text);
  // Most scripts are programs, and it is no fault that they hold no JSON.
  const isProgram =
    match instanceof Node && !field.attr && match.tag === 'script' && !/json/i.test(match.getAttribute('type') ?? '');
  if (values.length > 0 || isProgram) return values.flatMap((value) => path(value));
  reading.fail(field, text.trim(), NOT_JSON);
  return undefined;
}
