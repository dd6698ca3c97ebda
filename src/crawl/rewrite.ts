import type { Pattern } from '../pattern.js';

/** A user's regular expression for a crawl. One that is not a `RegExp` needs `replaceAll` to serve in `rewrite`. */
export interface CrawlPattern extends Pattern {
  /** Replaces every match by what `replacement` makes of it and its groups. */
  replaceAll?(text: string, replacement: (groups: ArrayLike<string | null | undefined>) => string): string;
}

/** `$1`, `\1` and `$&` stand for groups, and `$$` and `\\` for those characters. */
const REFERENCE = /[$\\](\d\d?)|\$&|\$\$|\\\\/g;

function fill(template: string, groups: ArrayLike<string | null | undefined>): string {
  return template.replace(REFERENCE, (reference, digits?: string) => {
    if (digits === undefined) return reference === '$&' ? (groups[0] ?? '') : reference[0];
    if (Number(digits) < groups.length) return groups[Number(digits)] ?? '';
    // With one group, `$10` is that group and a zero. A price such as `$5` names no group, and stays.
    return Number(digits[0]) < groups.length ? `${groups[Number(digits[0])] ?? ''}${digits[1]}` : reference;
  });
}

/** One `rewrite` rule, as a function of a page's text. */
export function compileRewrite(pattern: CrawlPattern, template: string): (text: string) => string {
  if (pattern instanceof RegExp) {
    const everywhere = new RegExp(pattern, `${pattern.flags}g`);
    return (text) =>
      text.replace(everywhere, (...parts: (string | undefined)[]) =>
        fill(
          template,
          parts.slice(
            0,
            parts.findIndex((part) => typeof part === 'number'),
          ),
        ),
      );
  }
  const replaceAll = pattern.replaceAll?.bind(pattern);
  if (!replaceAll) throw new Error('the pattern compiler cannot replace.');
  return (text) => replaceAll(text, (groups) => fill(template, groups));
}
