import type { RE2JS } from 're2js';
import type { Pattern } from 'trawlet';

interface LinearPattern extends Pattern {
  replaceAll(text: string, replacement: (groups: (string | undefined)[]) => string): string;
}

const UNSUPPORTED = /\(\?[=!]|\\[1-9k]/;

function compile(engine: typeof RE2JS, source: string): RE2JS {
  try {
    return engine.compile(engine.translateRegExp(source), engine.LOOKBEHINDS);
  } catch (error) {
    if (!UNSUPPORTED.test(source)) throw error;
    throw new SyntaxError('the service runs patterns in linear time, so it has no look-ahead and no back-references');
  }
}

/** Users' patterns run on re2js, in linear time, so that none can stall an isolate that others share. */
export async function loadPatternCompiler(): Promise<(source: string) => LinearPattern> {
  const { RE2JS } = await import('re2js');
  return (source) => {
    const pattern = compile(RE2JS, source);
    return {
      test: (text) => pattern.test(text),
      exec: (text) => pattern.exec(text),
      replaceAll: (text, replacement) =>
        pattern.matcher(text).replaceAll((...match) => replacement(match.slice(0, pattern.groupCount() + 1))),
    };
  };
}
