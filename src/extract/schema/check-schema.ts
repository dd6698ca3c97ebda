import { closestName } from '../../did-you-mean.js';
import { InvalidSchema } from '../../errors.js';
import { isDateFormat } from '../convert/date.js';
import { knownLocale } from '../convert/locale.js';
import { isTimeZone } from '../convert/time-zone.js';
import { checkActions } from './actions.js';
import { checkKeys, describeValue, isObject, joinPath, type KeyRules, kinds, suggestName } from './check-keys.js';
import type { ConversionSettings, FieldOptions, FieldType, Schema } from './types.js';

/** What the place where a schema will run can do. */
export interface Abilities {
  /** Detail pages can be fetched: this is a crawl. */
  follow?: boolean;
  /** The page is in a browser. */
  actions?: boolean;
}

const TYPES: FieldType[] = ['text', 'html', 'int', 'number', 'boolean', 'exists', 'url', 'date', 'datetime', 'json'];
const SOURCES = ['before', 'url', 'page'];
const MAX_DEPTH = 32;

const { text, texts, placeholders, flag, list, object, anything } = kinds;
const SHARED_KEYS: KeyRules = { fields: object, json: text, actions: list, locale: text, timeZone: text, format: text };
const SCHEMA_KEYS: KeyRules = { each: text, ...SHARED_KEYS };
const FIELD_KEYS: KeyRules = {
  ...{
    select: text,
    attr: text,
    type: text,
    all: flag,
    key: anything,
    value: anything,
    nullIf: placeholders,
    omit: texts,
  },
  ...{ default: anything, required: flag, from: text, follow: object, ...SHARED_KEYS },
  pattern: ['a regular expression', (value) => value instanceof RegExp || (typeof value === 'string' && value !== '')],
  transform: ['a function, which only a schema in code can have', (value) => typeof value === 'function'],
};

type Key = keyof FieldOptions;
const TEXT_KEYS: Key[] = ['type', 'pattern', 'nullIf', 'omit', 'follow'];
/** Keys that would be ignored beside another. */
const CONFLICTS: [Key, Key[]][] = [
  ['fields', [...TEXT_KEYS, 'key']],
  ['key', [...TEXT_KEYS, 'all']],
  ['attr', ['omit']],
  ['json', ['omit']],
  ['follow', ['all', 'transform', 'default']],
];

interface Place {
  abilities: Abilities;
  depth: number;
  hasRecords: boolean;
  /** The enclosing key, if any, under which `follow` or `actions` could not be carried out. */
  barsFollow?: string;
  barsActions?: string;
  /** The enclosing key, if any, under which a field is read before its record is known. */
  barsBefore?: string;
}

function checkChoice(value: string | undefined, names: readonly string[], path: string): void {
  if (value === undefined || names.includes(value)) return;
  throw new InvalidSchema(path, `unknown value ${JSON.stringify(value)}. ${suggestName(value, names)}`);
}

function checkShared(options: ConversionSettings & Pick<Schema, 'actions'>, path: string, place: Place): void {
  const { locale, timeZone, format, actions } = options;
  const fail = (key: string, reason: string): never => {
    throw new InvalidSchema(joinPath(path, key), reason);
  };
  if (locale && !knownLocale(locale)) fail('locale', `"${locale}" is not a known language tag, such as de or en-GB.`);
  if (timeZone && !isTimeZone(timeZone)) fail('timeZone', `"${timeZone}" is not a time zone, such as Europe/Berlin.`);
  if (format && !isDateFormat(format)) fail('format', 'use unix, unix-ms, DD/MM/YYYY, MM/DD/YYYY or YYYY/MM/DD.');
  if (!actions) return;
  checkActions(actions, joinPath(path, 'actions'));
  if (place.barsActions) fail('actions', `actions cannot be used inside ${place.barsActions}.`);
  if (!place.abilities.actions) fail('actions', 'actions run in a browser, so they need the "render" option.');
}

function findConflict(field: FieldOptions, place: Place): [Key, string] | undefined {
  const has = (key: Key): boolean => field[key] !== undefined && (field[key] !== false || key === 'default');
  for (const [key, others] of CONFLICTS) {
    const other = has(key) && others.find(has);
    if (other) return [other, `"${other}" cannot be used beside "${key}".`];
  }
  const { from, type, select } = field;
  if (has('key') !== has('value')) return [has('key') ? 'key' : 'value', '"key" and "value" go together.'];
  if (has('attr') && !has('json') && (has('fields') || has('key')))
    return ['attr', 'an attribute has no fields, unless "json" reads it.'];
  if (field.attr?.trim().startsWith('@')) return ['attr', 'write the name of the attribute without "@".'];
  if (/^(?:innerText|textContent|innerHTML|outerHTML)$/.test(field.attr ?? ''))
    return ['attr', `${field.attr} is not an attribute. Leave "attr" out for the text, or use the type "html".`];
  if (type === 'exists' && has('all')) return ['all', '"all" cannot be used with the type "exists".'];
  if (from === 'url') {
    const other = (['select', 'attr', 'json', 'omit', 'fields', 'key', 'actions'] as const).find(has);
    if (other) return [other, `"${other}" cannot be used on the page's address.`];
  } else if (from && !select) return ['from', `"from": "${from}" needs "select".`];
  if (from === 'page' && !has('actions')) return ['from', '"page" is for what "actions" bring up. Use "before".'];
  if (from === 'before') {
    if (!place.hasRecords) return ['from', '"before" needs "each": without it there is nothing before the record.'];
    if (place.barsBefore) return ['from', `"before" cannot be used inside ${place.barsBefore}.`];
    const other = (['all', 'key', 'actions'] as const).find(has);
    if (other) return [other, `"${other}" cannot be used with "from": "before", which gives one match.`];
  }
  if (!has('follow')) return undefined;
  if (type && type !== 'url') return ['type', 'a field with "follow" has the type "url".'];
  if (place.barsFollow) return ['follow', `"follow" cannot be used inside ${place.barsFollow}.`];
  if (!place.abilities.follow)
    return ['follow', 'detail pages are fetched only in a crawl. Use this schema in "tables".'];
  return undefined;
}

function checkField(field: unknown, path: string, place: Place, inList = false): void {
  if (place.depth > MAX_DEPTH) throw new InvalidSchema(path, `fields are nested more than ${MAX_DEPTH} deep.`);
  if (text[1](field)) return;
  if (Array.isArray(field) && !inList) {
    if (field.length === 0) throw new InvalidSchema(path, 'a list of fields needs at least one.');
    const inside = { ...place, barsFollow: 'a list of fields', barsActions: 'a list of fields' };
    for (const [index, choice] of field.entries()) checkField(choice, `${path}[${index}]`, inside, true);
    return;
  }
  if (!isObject(field)) {
    // In YAML an unquoted selector that starts with # is a comment.
    const hint = field === null ? ' In YAML, put quotes around a selector that starts with #.' : '';
    throw new InvalidSchema(path, `expected a selector or an object, not ${describeValue(field)}.${hint}`);
  }
  checkKeys(field, FIELD_KEYS, path);
  const options: FieldOptions = field;
  checkChoice(options.type, TYPES, joinPath(path, 'type'));
  checkChoice(options.from, SOURCES, joinPath(path, 'from'));
  const conflict = findConflict(options, place);
  if (conflict) throw new InvalidSchema(joinPath(path, conflict[0]), conflict[1]);
  checkShared(options, path, place);

  const depth = place.depth + 1;
  const fieldWith = (...keys: Key[]): string | undefined => {
    const key = keys.find((name) => options[name] !== undefined);
    return key && `a field with "${key}"`;
  };
  const inside: Place = {
    ...place,
    depth,
    barsFollow: place.barsFollow ?? fieldWith('key', 'transform', 'from'),
    barsActions: place.barsActions ?? fieldWith('key', 'json', 'from', 'actions'),
    barsBefore: place.barsBefore ?? fieldWith('from', 'actions'),
  };
  if (options.fields) checkFields(options.fields, joinPath(path, 'fields'), inside);
  if (options.key !== undefined)
    for (const key of ['key', 'value']) checkField(field[key], joinPath(path, key), inside);
  if (!options.follow) return;
  const wrapped: unknown = options.follow.fields;
  if (isObject(wrapped) && !Object.keys(wrapped).every((key) => Object.hasOwn(FIELD_KEYS, key))) {
    throw new InvalidSchema(`${path}.follow.fields`, 'put the fields of the detail page directly in "follow".');
  }
  checkFields(options.follow, joinPath(path, 'follow'), { abilities: place.abilities, depth, hasRecords: false });
}

function checkFields(fields: object, path: string, place: Place): void {
  if (Object.keys(fields).length === 0) throw new InvalidSchema(path, 'at least one field is needed.');
  for (const [name, field] of Object.entries(fields)) checkField(field, joinPath(path, name), place);
}

/** Throws `InvalidSchema` for a mistake in a schema's keys and values. Selectors and patterns are checked by compiling. */
export function checkSchema(schema: unknown, abilities: Abilities): asserts schema is Schema {
  if (!isObject(schema)) throw new InvalidSchema('', `expected an object with "fields", not ${describeValue(schema)}.`);
  const isBareFields = !Object.keys(schema).some((key) => closestName(key, Object.keys(SCHEMA_KEYS)));
  if (!isBareFields) checkKeys(schema, SCHEMA_KEYS, '');
  if (!isObject(schema.fields))
    throw new InvalidSchema('fields', 'a schema needs "fields", such as { "fields": { "title": "h1" } }.');
  if (schema.json && !schema.each)
    throw new InvalidSchema('json', '"json" needs "each", for the element that holds the JSON.');
  const place = { abilities, depth: 0, hasRecords: schema.each !== undefined };
  checkShared(schema, '', place);
  checkFields(schema.fields, 'fields', schema.json ? { ...place, barsActions: 'a schema with "json"' } : place);
}
