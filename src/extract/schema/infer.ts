import type { FieldOptions, Schema } from './types.js';

interface ValueOfType {
  text: string;
  html: string;
  int: number;
  number: number;
  boolean: boolean;
  exists: boolean;
  url: string;
  date: string;
  datetime: Date;
  json: unknown;
}

type Flatten<Shape> = { [Key in keyof Shape]: Shape[Key] } & {};
type Intersect<Union> = (Union extends unknown ? (value: Union) => void : never) extends (value: infer All) => void
  ? All
  : never;
type Widen<Value> = Value extends string
  ? string
  : Value extends number
    ? number
    : Value extends boolean
      ? boolean
      : Value extends readonly (infer Item)[]
        ? Widen<Item>[]
        : Value;

/** What one match gives. */
type MatchValue<F, Issues> = F extends { fields: infer Inner }
  ? ObjectOf<Inner, Issues>
  : F extends { value: infer Value }
    ? Record<string, FieldValue<Value, Issues> | FieldValue<Value, Issues>[]>
    : F extends { type: infer Type extends keyof ValueOfType }
      ? ValueOfType[Type]
      : string;

/** In a list, a match that is empty or a placeholder keeps its place as null. */
type Gap<F> = F extends { nullIf: unknown } | { json: string } | { select: `$${string}` }
  ? null
  : F extends { type: infer Type }
    ? Type extends 'text'
      ? never
      : null
    : never;

/** The value of a field that has one. */
type Present<F, Issues> = F extends { transform: (value: never) => infer Result }
  ? Exclude<Result, undefined> | (undefined extends Result ? null : never) | (F extends { all: true } ? never[] : never)
  : F extends { all: true }
    ? (MatchValue<F, Issues> | Gap<F>)[]
    : MatchValue<F, Issues>;

type Fallback<F> = F extends { default: infer Value } ? Widen<Value> : never;

/** Fields that cannot be null at all, and those that are null only with an issue. */
type NeverNull = { all: true } | { type: 'exists' } | { fields: unknown; select?: undefined; json?: undefined };
type NullOnIssue = { required: true } | { default: unknown };

type Absent<F, Issues> = [Extract<F, NeverNull>] extends [never]
  ? [Extract<F, NullOnIssue>] extends [never]
    ? null
    : Issues extends true
      ? null
      : never
  : never;

type Choices<F> = F extends readonly (infer Choice)[] ? Choice : F;
type FieldValue<F, Issues> = Present<Choices<F>, Issues> | Fallback<Choices<F>> | Absent<Choices<F>, Issues>;

/** A detail page may fail to load, so each of its fields may be null. */
type DetailOf<F, Issues> = F extends { follow: infer Detail }
  ? { [Name in keyof ObjectOf<Detail, Issues>]: ObjectOf<Detail, Issues>[Name] | null }
  : never;

type ObjectOf<Fields, Issues> = string extends keyof Fields
  ? Record<string, unknown>
  : Flatten<
      { -readonly [Name in keyof Fields]: FieldValue<Fields[Name], Issues> } & Intersect<
        DetailOf<Fields[keyof Fields], Issues>
      >
    >;

/**
 * The type of a schema's records. A field that is `required` or has a `default` is null only after an issue, so it is
 * nullable only if `Issues` is true: where issues are handled, not thrown.
 */
export type RecordOf<S extends Schema, Issues extends boolean = false> = ObjectOf<S['fields'], Issues>;

/** Makes a misspelt key a compile error. A generic argument is otherwise free to have more keys than its constraint. */
export type OnlyKnownKeys<S extends Schema> = { [Key in Exclude<keyof S, keyof Schema>]: never } & {
  fields: { [Name in keyof S['fields']]: KnownFieldKeys<S['fields'][Name]> };
};

type KnownFieldKeys<F> = F extends string | readonly unknown[]
  ? unknown
  : { [Key in Exclude<keyof F, keyof FieldOptions>]: never };
