/** A user's regular expression, compiled. A `RegExp` without the `g` and `y` flags is one. */
export interface Pattern {
  test(text: string): boolean;
  /** The first match followed by its groups, or null. */
  exec(text: string): ArrayLike<string | null | undefined> | null;
}

/**
 * Compiles users' regular expressions, and throws on bad syntax. A service that runs other people's patterns passes
 * an engine that works in linear time.
 */
export type PatternCompiler<Compiled extends Pattern = Pattern> = (source: string) => Compiled;

/** The default compiler. A pattern in a JSON file has no place for flags, so they may lead it, as in `(?i)sale`. */
export function compileRegExp(source: string): RegExp {
  const [prefix, flags] = /^\(\?([ims]+)\)/.exec(source) ?? ['', ''];
  // Unicode mode refuses common escapes such as `\-`, so it is on only where the pattern needs it.
  const needsUnicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source);
  return new RegExp(source.slice(prefix.length), needsUnicode ? `${flags}u` : flags);
}
