import { Node } from '../../dom/node.js';
import { isLinkedData, listItems, selectEmbedded } from './embedded.js';
import type { FieldPlan, ObjectPlan } from './plan.js';
import { readElement, readJsonValue, readText } from './read-value.js';
import { FAILED, type Gathered, type Reading } from './reading.js';

/** Stands for JSON that could not be parsed. It matters only if no other match gives a value. */
const BROKEN = Symbol('broken');

const wantsEveryMatch = (field: FieldPlan): boolean => field.all || field.pair !== undefined;

/** Whether a field that wants one value goes on to the next match when one gives none. */
const triesEveryMatch = (field: FieldPlan): boolean => field.json !== undefined || field.type === 'exists';

function hasValue(value: unknown): boolean {
  return value !== null && value !== '' && value !== FAILED && !(Array.isArray(value) && value.length === 0);
}

/** Reads an element or a JSON value as the field's text, object or pair. */
function readItem(field: FieldPlan, item: unknown, reading: Reading): unknown {
  if (item === null) return field.pair ? undefined : null;
  if (field.object) return readObject(field.object, item, reading);
  if (!field.pair)
    return item instanceof Node ? readElement(field, item, reading) : readJsonValue(field, item, reading);
  const key = readField(field.pair.key, item, reading);
  if (!hasValue(key)) return undefined;
  return [key instanceof Date ? key.toISOString() : String(key), readField(field.pair.value, item, reading)];
}

function gatherItem(field: FieldPlan, item: unknown, values: unknown[], reading: Reading): boolean {
  const value = readItem(field, item, reading);
  if (wantsEveryMatch(field)) {
    if (value !== undefined) values.push(value);
    return true;
  }
  if (triesEveryMatch(field) && (value === undefined || value === null)) return true;
  values.push(value ?? null);
  return false;
}

/** Adds what one match gives to `values`, and says whether the field wants more matches. */
export function gather(field: FieldPlan, match: unknown, values: unknown[], reading: Reading): boolean {
  if (!field.json) return gatherItem(field, match, values, reading);
  const items = selectEmbedded(field, field.json, match, reading);
  if (!items) {
    if (!wantsEveryMatch(field)) values.push(BROKEN);
    return true;
  }
  const outer = reading.linkedData;
  reading.linkedData ||= isLinkedData(match);
  const more = (wantsEveryMatch(field) ? listItems(items) : items).every((item) =>
    gatherItem(field, item, values, reading),
  );
  reading.linkedData = outer;
  return more;
}

/** The elements or JSON values that a field reads. */
export function matchesOf(field: FieldPlan, scope: unknown): unknown[] {
  const { selector, jsonPath } = field;
  if (scope instanceof Node) {
    if (!selector)
      return [
        scope.tag === '#document' && !field.object ? (scope.children.find((child) => child.isElement) ?? null) : scope,
      ];
    if (wantsEveryMatch(field) || triesEveryMatch(field)) return selector.findAllIn(scope);
    const first = selector.findIn(scope);
    return first ? [first] : [];
  }
  const values = jsonPath ? jsonPath(scope) : [scope];
  return wantsEveryMatch(field) && !field.json ? listItems(values) : values;
}

export function gatherAll(field: FieldPlan, scope: unknown, reading: Reading): unknown[] {
  const values: unknown[] = [];
  for (const match of matchesOf(field, scope)) if (!gather(field, match, values, reading)) break;
  return values;
}

function replay(field: FieldPlan, gathered: Gathered, reading: Reading): unknown[] {
  for (const issue of gathered.reading.issues) reading.issues.push(issue);
  for (const follow of gathered.reading.follows) reading.follows.push(follow);
  // Many records share what came before them, and each must own its copy.
  return field.from === 'before' ? gathered.values.map(copyOf) : gathered.values;
}

const copyOf = (value: unknown): unknown => (typeof value === 'object' ? structuredClone(value) : value);

function toPairs(entries: unknown[]): object | null {
  const byLabel = new Map<string, unknown[]>();
  for (const [label, value] of entries as [string, unknown][]) {
    if (!byLabel.get(label)?.push(value)) byLabel.set(label, [value]);
  }
  if (byLabel.size === 0) return null;
  return Object.fromEntries([...byLabel].map(([label, values]) => [label, values.length === 1 ? values[0] : values]));
}

/** A field's value, from what its matches gave. */
function combine(field: FieldPlan, values: unknown[]): unknown {
  if (field.pair) return toPairs(values);
  if (field.all) return values.includes(FAILED) ? values.map((value) => (value === FAILED ? null : value)) : values;
  if (field.type === 'exists') return values.includes(true);
  const value = values.length === 0 ? null : values[values.length - 1];
  return value === BROKEN ? FAILED : value;
}

export const givesValue = (field: FieldPlan, values: unknown[]): boolean => hasValue(combine(field, values));

function readMatches(field: FieldPlan, scope: unknown, reading: Reading): unknown {
  if (field.from === 'url') {
    const value = readText(field, reading.page.url ?? '', false, reading);
    return combine(field, value === undefined || value === '' ? [] : [value]);
  }
  const gathered = reading.readAhead?.(field, scope);
  // Most fields read the first match of a selector, which needs no lists.
  if (!gathered && field.selector && !wantsEveryMatch(field) && !triesEveryMatch(field)) {
    const match = field.selector.findIn(scope as Node);
    return match && (readItem(field, match, reading) ?? null);
  }
  const firstIssue = reading.issues.length;
  const values = gathered ? replay(field, gathered, reading) : gatherAll(field, scope, reading);
  if (values[0] === BROKEN && values.at(-1) !== BROKEN) reading.issues.splice(firstIssue, values.length - 1);
  return combine(field, values);
}

function readChoices(choices: FieldPlan[], scope: unknown, reading: Reading): unknown {
  let result: unknown = null;
  const firstIssue = reading.issues.length;
  let failed: FieldPlan | undefined;
  for (const choice of choices) {
    // Another way to read the same text makes up for a failed one. A value from elsewhere may not, so the issue stays.
    const issuesBefore = reading.issues.length;
    const value = settle(choice, scope, reading);
    if (hasValue(value)) {
      if (failed && failed.select === choice.select) reading.issues.splice(firstIssue, issuesBefore - firstIssue);
      return value;
    }
    if (value === FAILED) failed ??= choice;
    if (value !== null && result !== FAILED) result = value;
  }
  return result;
}

function settle(field: FieldPlan, scope: unknown, reading: Reading): unknown {
  const value = field.choices ? readChoices(field.choices, scope, reading) : readMatches(field, scope, reading);
  if (hasValue(value)) return field.transform ? (field.transform(value) ?? null) : value;
  if (value === FAILED) return value;
  if (field.default !== undefined) return copyOf(field.default);
  if (!field.required) return value;
  const tried = (field.choices ?? [field]).flatMap(({ select }) => (select ? JSON.stringify(select) : []));
  const cause = value === '' ? 'it is empty' : `${tried.join(' or ') || 'the record'} gives no value`;
  const message = `${field.path}: the field is required, but ${cause}.`;
  reading.issues.push({ code: 'missing', message, field: field.path, text: '' });
  return value === '' ? null : value;
}

function readField(field: FieldPlan, scope: unknown, reading: Reading): unknown {
  const value = settle(field, scope, reading);
  return value === FAILED ? null : value;
}

/** Reads fields from an element or a JSON value. */
export function readObject({ fields, blank }: ObjectPlan, scope: unknown, reading: Reading): Record<string, unknown> {
  const object: Record<string, unknown> = { ...blank };
  for (const field of fields) {
    const value = readField(field, scope, reading);
    object[field.name] = value;
    if (field.follow && typeof value === 'string')
      reading.follows.push({ url: value, field: field.follow.id, name: field.path, holder: object });
  }
  return object;
}
