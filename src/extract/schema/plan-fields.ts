import { InvalidSchema, InvalidSelector } from '../../errors.js';
import { compileRegExp, type Pattern, type PatternCompiler } from '../../pattern.js';
import { compileAbsolute, compileSelector, type Selector } from '../../select/selector.js';
import { knownLocale } from '../convert/locale.js';
import { collapseSpace } from '../readable-text.js';
import { joinPath } from './check-keys.js';
import { compileJsonPath, isJsonPath, type JsonPath } from './json-path.js';
import type { FieldPlan, ObjectPlan } from './plan.js';
import type { ConversionSettings, Field, FieldOptions, Fields } from './types.js';

/** Where some fields stand in a schema, and what they inherit. */
export interface Position {
  /** Their place in the schema, for messages: `fields.seller.fields`. */
  at: string;
  /** The start of their paths in a record: `seller.`. */
  prefix: string;
  settings: ConversionSettings;
  /** Whether they read JSON values, not elements. */
  json: boolean;
  /** Whether the whole document is JSON. If not, `from: before` reads elements even beside JSON values. */
  jsonDocument: boolean;
  compilePattern: PatternCompiler | undefined;
  /** Told of each `follow`, whose fields are a schema of their own. */
  onFollow(fields: Fields, position: Position): ObjectPlan;
}

const isList = (field: Field): field is readonly (string | FieldOptions)[] => Array.isArray(field);

/** Whether any of the fields that read the document itself is written as a JSONPath. */
export function usesJsonPath(fields: readonly Field[]): boolean {
  return fields.some((field) => {
    if (typeof field === 'string') return isJsonPath(field);
    if (isList(field)) return usesJsonPath(field);
    if (field.select) return isJsonPath(field.select);
    return !field.json && usesJsonPath(Object.values(field.fields ?? {}));
  });
}

function compileAt<Compiled>(at: string, compile: () => Compiled, hint = ''): Compiled {
  try {
    return compile();
  } catch (cause) {
    const { message } = cause as Error;
    const reason = cause instanceof InvalidSelector ? message.replace(/^I/, 'i') : `${message.replace(/\.$/, '')}.`;
    throw new InvalidSchema(at, `${reason}${hint}`, { cause });
  }
}

export function planSelector(text: string, at: string, compile = compileSelector): Selector {
  const hint = isJsonPath(text)
    ? ' A JSONPath cannot select elements: use "attr" for an attribute, or "json" for JSON inside an element.'
    : /\[[*\d?]/.test(text)
      ? ' A JSONPath starts with "$".'
      : '';
  return compileAt(at, () => compile(text), hint);
}

export function planJsonPath(text: string, at: string, compilePattern: PatternCompiler | undefined): JsonPath {
  return compileAt(at, () => compileJsonPath(text, compilePattern));
}

function planPattern(pattern: string | RegExp, at: string, compile: PatternCompiler = compileRegExp): Pattern {
  if (typeof pattern === 'string') return compileAt(at, () => compile(pattern));
  return new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, ''));
}

export function inheritSettings(outer: ConversionSettings, own: ConversionSettings): ConversionSettings {
  return {
    locale: own.locale ? knownLocale(own.locale) : outer.locale,
    timeZone: own.timeZone ?? outer.timeZone,
    format: own.format ?? outer.format,
  };
}

/** The value of the first choice that has one is used, so `required` and `default` speak for the whole list. */
function planChoices(list: readonly (string | FieldOptions)[], name: string, position: Position): FieldPlan {
  const choices = list.map((choice, index) => planField(choice, name, { ...position, at: `${position.at}[${index}]` }));
  const plan = planField({}, name, position);
  plan.choices = choices;
  for (const choice of choices) {
    plan.required ||= choice.required;
    if (choice.default !== undefined) plan.default = choice.default;
    choice.required = false;
    choice.default = undefined;
  }
  return plan;
}

function planField(field: Field, name: string, position: Position): FieldPlan {
  if (isList(field)) return planChoices(field, name, position);
  const options: FieldOptions = typeof field === 'string' ? { select: field } : field;
  const { select, from, pattern, fields, key, value, follow } = options;
  const { compilePattern, prefix } = position;
  const at = (part: string): string => joinPath(position.at, part);
  const selectAt = typeof field === 'string' ? position.at : at('select');

  const json = from === 'before' ? position.jsonDocument : position.json;
  const forElements = json && (['attr', 'omit', 'actions'] as const).find((part) => options[part]);
  if (forElements)
    throw new InvalidSchema(at(forElements), `JSON has no elements, so "${forElements}" cannot be used.`);
  if (json && from === 'before') throw new InvalidSchema(at('from'), '"before" cannot be used on JSON.');

  const settings = inheritSettings(position.settings, options);
  const inside = { ...position, settings, json: json || options.json !== undefined };
  const omit = [options.omit ?? []].flat().join(', ');
  const nullIf = options.nullIf === undefined ? undefined : [options.nullIf].flat();
  const planPart = (part: Field, partName: string): FieldPlan => planField(part, name, { ...inside, at: at(partName) });
  return {
    name,
    path: prefix + name,
    select,
    selector: select && !json ? planSelector(select, selectAt, from ? compileAbsolute : compileSelector) : undefined,
    jsonPath: select && json ? planJsonPath(select, selectAt, compilePattern) : undefined,
    from,
    actions: options.actions,
    all: options.all ?? false,
    attr: options.attr?.trim(),
    omit: omit ? planSelector(omit, at('omit')) : undefined,
    json: options.json ? planJsonPath(options.json, at('json'), compilePattern) : undefined,
    pattern: pattern ? planPattern(pattern, at('pattern'), compilePattern) : undefined,
    nullIf: nullIf && new Set(nullIf.map((text) => collapseSpace(String(text)).toLowerCase())),
    type: options.type ?? (follow ? 'url' : 'text'),
    settings,
    object: fields && planObject(fields, { ...inside, at: at('fields'), prefix: `${prefix}${name}.` }),
    pair: key && value ? { key: planPart(key, 'key'), value: planPart(value, 'value') } : undefined,
    choices: undefined,
    follow: follow && { id: at('follow'), object: position.onFollow(follow, { ...inside, at: at('follow') }) },
    required: options.required ?? false,
    default: options.default,
    transform: options.transform,
  };
}

/** Compiles the fields of a schema that has been checked. */
export function planObject(fields: Fields, position: Position): ObjectPlan {
  const plans = Object.entries(fields).map(([name, field]) =>
    planField(field, name, { ...position, at: joinPath(position.at, name) }),
  );
  const names = new Set<string>();
  for (const { name, follow } of plans) {
    names.add(name);
    for (const detailName of Object.keys(follow?.object.blank ?? {})) {
      if (names.has(detailName) || Object.hasOwn(fields, detailName)) {
        throw new InvalidSchema(joinPath(follow?.id ?? '', detailName), 'the record has another field of this name.');
      }
      names.add(detailName);
    }
  }
  return { fields: plans, blank: Object.fromEntries([...names].map((name) => [name, null])) };
}
