import {
  type CompiledSchema,
  compileJsonPath,
  compileSchema,
  type Field,
  isJsonPath,
  type JsonPath,
} from '../extract/schema/index.js';
import type { PatternCompiler } from '../pattern.js';

/** One value to read from a page. A selector reads markup, as the field `value` of a schema; a JSONPath reads JSON. */
export type Probe = { schema: CompiledSchema; path?: undefined } | { path: JsonPath; schema?: undefined };

/** `field` says what to read when `text` is a selector. */
export function compileProbe(text: string, field: Field, compilePattern?: PatternCompiler): Probe {
  if (isJsonPath(text)) return { path: compileJsonPath(text, compilePattern) };
  return { schema: compileSchema({ fields: { value: field } }, { compilePattern }) };
}

/** A probe for whether a selector matches, or for what a JSONPath gives. */
export function compileTest(text: string, compilePattern?: PatternCompiler): Probe {
  return compileProbe(text, { select: text, type: 'exists' }, compilePattern);
}
