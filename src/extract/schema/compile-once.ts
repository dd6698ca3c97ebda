import type { PatternCompiler } from '../../pattern.js';
import { type CompiledSchema, compileSchema } from './compiled-schema.js';
import type { Schema } from './types.js';

const remembered = new WeakMap<Schema, { parts: unknown[]; compiled: CompiledSchema }>();

/** Lists every key and value. Two lists are equal only if nothing has been changed in between. */
function listParts(value: unknown, parts: unknown[]): unknown[] {
  parts.push(value);
  if (typeof value !== 'object' || value === null) return parts;
  for (const key in value) {
    parts.push(key);
    listParts(Reflect.get(value, key), parts);
  }
  parts.push(value);
  return parts;
}

/** Compiling costs as much as reading a small page, so a schema that is used again, unchanged, is compiled once. */
export function compileOnce(schema: Schema, compilePattern: PatternCompiler | undefined): CompiledSchema {
  const known = remembered.get(schema);
  if (known) {
    const parts = listParts(schema, [compilePattern]);
    if (parts.length === known.parts.length && parts.every((part, i) => part === known.parts[i])) return known.compiled;
  }
  const compiled = compileSchema(schema, { compilePattern });
  remembered.set(schema, { parts: listParts(schema, [compilePattern]), compiled });
  return compiled;
}
