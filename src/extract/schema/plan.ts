import type { Pattern } from '../../pattern.js';
import type { Selector } from '../../select/selector.js';
import type { Action } from './actions.js';
import type { JsonPath } from './json-path.js';
import type { ConversionSettings, FieldOptions, FieldType } from './types.js';

/** A field with its selectors and pattern compiled. Every plan has every key, so that reading stays monomorphic. */
export interface FieldPlan {
  /** Its key in the record. */
  name: string;
  /** The names that lead to it, such as `seller.name`. */
  path: string;
  select: string | undefined;
  /** `select`, compiled for the language of the scope. */
  selector: Selector | undefined;
  jsonPath: JsonPath | undefined;
  from: FieldOptions['from'];
  actions: readonly Action[] | undefined;
  all: boolean;

  attr: string | undefined;
  omit: Selector | undefined;
  json: JsonPath | undefined;
  pattern: Pattern | undefined;
  nullIf: ReadonlySet<string> | undefined;
  type: FieldType;
  settings: ConversionSettings;

  object: ObjectPlan | undefined;
  pair: { key: FieldPlan; value: FieldPlan } | undefined;
  choices: FieldPlan[] | undefined;
  /** The place of its `follow` in the schema, and the fields of that page. */
  follow: { id: string; object: ObjectPlan } | undefined;

  required: boolean;
  default: unknown;
  transform: FieldOptions['transform'];
}

export interface ObjectPlan {
  fields: FieldPlan[];
  /** Every key in order, those of detail pages too. Copying it is fast, and safe for a key named `__proto__`. */
  blank: Record<string, null>;
}

/** The fields that are read relative to a field's matches, or in its place. */
export function innerFields({ object, pair, choices }: FieldPlan): FieldPlan[] {
  return object?.fields ?? choices ?? (pair ? [pair.key, pair.value] : []);
}

/** The fields that pass a test, at any depth. */
export function findFields(fields: readonly FieldPlan[], test: (field: FieldPlan) => unknown): FieldPlan[] {
  return fields.flatMap((field) => (test(field) ? [field] : findFields(innerFields(field), test)));
}

/** How many following siblings of an element these fields can read. */
export function siblingsRead(fields: readonly FieldPlan[]): number {
  return fields.reduce((most, field) => {
    const { selector, from } = field;
    const staysInside = from || (selector?.siblings === 0 && !selector.text.includes(':scope'));
    return staysInside ? most : Math.max(most, (selector?.siblings ?? 0) + siblingsRead(innerFields(field)));
  }, 0);
}
