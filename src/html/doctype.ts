// https://html.spec.whatwg.org/multipage/parsing.html#doctype-state
import { asciiLower } from '../dom/ascii.js';

export interface Doctype {
  name: string | null;
  publicId: string | null;
  systemId: string | null;
  forceQuirks: boolean;
}

const NAME = /^[\t\n\f ]*([^\t\n\f ]*)[\t\n\f ]*/;
const IDENTIFIER = /^[\t\n\f ]*(?:"([^"]*)("?)|'([^']*)('?))[\t\n\f ]*/;

/** Reads what stands between `<!doctype` and its end. `isClosed` is false when the input ended before the ">". */
export function parseDoctype(source: string, isClosed: boolean): Doctype {
  const [head, name] = NAME.exec(source) as RegExpExecArray;
  const doctype: Doctype = { name: asciiLower(name) || null, publicId: null, systemId: null, forceQuirks: true };
  let rest = source.slice(head.length);
  if (rest === '') return { ...doctype, forceQuirks: !isClosed || name === '' };

  const keyword = asciiLower(rest.slice(0, 6));
  if (keyword !== 'public' && keyword !== 'system') return doctype;
  rest = rest.slice(keyword.length);
  for (const part of keyword === 'public' ? (['publicId', 'systemId'] as const) : (['systemId'] as const)) {
    const identifier = IDENTIFIER.exec(rest);
    if (identifier === null) return doctype;
    doctype[part] = identifier[1] ?? identifier[3];
    if (!(identifier[2] || identifier[4])) return doctype;
    rest = rest.slice(identifier[0].length);
    if (rest === '') return { ...doctype, forceQuirks: !isClosed };
  }
  // Whatever follows the system identifier is ignored.
  return { ...doctype, forceQuirks: false };
}
