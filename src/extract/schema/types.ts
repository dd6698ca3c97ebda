import type { Action } from './actions.js';

/** What a field's text is turned into. */
export type FieldType =
  'text' | 'html' | 'int' | 'number' | 'boolean' | 'exists' | 'url' | 'date' | 'datetime' | 'json';

/** How numbers and dates are read. Set on a schema or a field, it holds for every field inside. */
export interface ConversionSettings {
  /** A language tag such as `de-DE`. It takes the place of the page's `lang`. */
  readonly locale?: string;
  /** The IANA zone of times that name none. The default is UTC. */
  readonly timeZone?: string;
  /** `unix`, `unix-ms`, or the order of a numeric date such as `DD/MM/YYYY`. */
  readonly format?: string;
}

/** A field in full. */
export interface FieldOptions extends ConversionSettings {
  /** A CSS selector inside the element or on a following sibling, or a JSONPath. Without it, the element itself. */
  readonly select?: string;
  /** Read this attribute, not the text. */
  readonly attr?: string;
  readonly type?: FieldType;
  /** Give a list of every match, not the first. */
  readonly all?: boolean;
  /** Read each match as an object with these fields. */
  readonly fields?: Fields;
  /** With `value`: read the matches as one object, each giving a label and its value. */
  readonly key?: Field;
  readonly value?: Field;
  /** A JSONPath into the matched text, tried on each match. */
  readonly json?: string;
  /** A regular expression. Its first group that matched, or else the whole match, is the text. */
  readonly pattern?: string | RegExp;
  /** Placeholders that mean null, whatever their case. */
  readonly nullIf?: string | number | readonly (string | number)[];
  /** The value of a field that is missing or empty. */
  readonly default?: unknown;
  /** A missing or empty field is an issue. */
  readonly required?: boolean;
  /** Descendants to leave out. */
  readonly omit?: string | readonly string[];
  /** `before`: the latest match that precedes the record. `url`: the page's address. `page`: anywhere, after `actions`. */
  readonly from?: 'before' | 'url' | 'page';
  /** In a crawl: fields of the page that this field's URL leads to. They are put beside this field. */
  readonly follow?: Fields;
  /** On a rendered page: what to do in the browser before this field is read. */
  readonly actions?: readonly Action[];
  /** Changes the value, if there is one. */
  // biome-ignore lint/suspicious/noExplicitAny: the argument's type follows from the field's other keys.
  readonly transform?: (value: any) => unknown;
}

/** A selector, a field in full, or a list of fields of which the first with a value is used. */
export type Field = string | FieldOptions | readonly (string | FieldOptions)[];

/** Fields by name. */
export interface Fields {
  readonly [name: string]: Field;
}

/** A description of the records on a page. Apart from `transform` it is plain JSON. */
export interface Schema extends ConversionSettings {
  /** A CSS selector or a JSONPath for the records. Without it the document gives one record. */
  readonly each?: string;
  /** A JSONPath for the records, inside the text of the elements that `each` matches. */
  readonly json?: string;
  readonly fields: Fields;
  /** On a rendered page: what to do in the browser before any field is read. */
  readonly actions?: readonly Action[];
}
