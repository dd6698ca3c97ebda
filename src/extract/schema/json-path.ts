import type { JSONPathEnvironment, JSONValue } from 'json-p3';
import { loadJsonP3 } from '#runtime/libraries/json-p3';
import { InvalidSelector, ParserError } from '../../errors.js';
import type { Pattern, PatternCompiler } from '../../pattern.js';
import { isObject } from './check-keys.js';

/** A compiled JSONPath: gives the values that it selects. */
export type JsonPath = (value: unknown) => unknown[];

const NAMES_ONLY = /^\$(?:\.[\p{L}_@][\p{L}\p{N}_@-]*)*$/u;
const QUOTED_OR_KEYWORD = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(\.\.?)(@\w+)/g;
const MAX_DESCENT = 500;

export const isJsonPath = (text: string): boolean => /^\s*[$@]/.test(text);

/** `a.b` and `@.a.b` are short for `$.a.b`. */
function withRoot(text: string): string {
  const path = text.trim();
  if (/^(?:\$|@(?!\w))/.test(path)) return `$${path.slice(1)}`;
  return /^[.[]/.test(path) ? `$${path}` : `$.${path}`;
}

function followNames(names: readonly string[]): JsonPath {
  return (root) => {
    let value = root;
    for (const name of names) {
      if (!isObject(value) || !Object.hasOwn(value, name)) return [];
      value = value[name];
    }
    return [value];
  };
}

/** Makes `match()` and `search()` use the caller's regular expression engine. */
function usePatterns(environment: JSONPathEnvironment, compilePattern: PatternCompiler): void {
  const { FunctionExpressionType } = loadJsonP3();
  for (const name of ['match', 'search']) {
    let latest: { source: string; pattern: Pattern } | undefined;
    environment.functionRegister.set(name, {
      argTypes: [FunctionExpressionType.ValueType, FunctionExpressionType.ValueType],
      returnType: FunctionExpressionType.LogicalType,
      call(text: unknown, source: unknown): boolean {
        if (typeof text !== 'string' || typeof source !== 'string') return false;
        try {
          if (latest?.source !== source)
            latest = { source, pattern: compilePattern(name === 'match' ? `^(?:${source})$` : source) };
        } catch {
          // RFC 9535, 2.4.6: a pattern that is not valid matches nothing.
          return false;
        }
        return latest.pattern.test(text);
      },
    });
  }
}

/** Compiles an RFC 9535 JSONPath, or throws `InvalidSelector`. JSON-LD's `.@type` needs no brackets. */
export function compileJsonPath(text: string, compilePattern?: PatternCompiler): JsonPath {
  const path = withRoot(text);
  if (NAMES_ONLY.test(path)) return followNames(path.split('.').slice(1));

  const { JSONPathEnvironment, JSONPathError } = loadJsonP3();
  const environment = new JSONPathEnvironment({ maxRecursionDepth: MAX_DESCENT });
  if (compilePattern) usePatterns(environment, compilePattern);
  const standard = path.replace(QUOTED_OR_KEYWORD, (all, dots, name) =>
    name ? `${dots === '..' ? dots : ''}['${name}']` : all,
  );
  try {
    const query = environment.compile(standard);
    return (value) => {
      try {
        return Array.from(query.lazyQuery(value as JSONValue), (node) => node.value);
      } catch (cause) {
        if (!(cause instanceof JSONPathError || cause instanceof RangeError)) throw cause;
        throw new ParserError('json_too_deep', `${text} cannot search JSON more than ${MAX_DESCENT} levels deep.`, {
          cause,
        });
      }
    };
  } catch (cause) {
    throw new InvalidSelector(text, `not a JSONPath: ${(cause as Error).message}`, { cause });
  }
}
