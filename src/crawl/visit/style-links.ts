/** Comments and other strings are matched too, so that a `url(` inside one is passed over. */
const TOKEN =
  /\/\*[\s\S]*?(?:\*\/|$)|(url\(\s*|@import\s*)?(?:"([^"\\\n]*(?:\\.[^"\\\n]*)*)"?|'([^'\\\n]*(?:\\.[^'\\\n]*)*)'?)|url\(\s*([^)\s\\"']*(?:\\.[^)\s\\"']*)*)/gis;
const ESCAPE = /\\(?:([\da-f]{1,6})\s?|(.))/gis;

function unescapeCss(text: string): string {
  return text.replace(ESCAPE, (_, hex?: string, character = '') =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : character,
  );
}

/** The `url()` and `@import` targets of a style sheet, as written: its fonts, images and other sheets. */
export function styleReferences(css: string): string[] {
  const references: string[] = [];
  for (const [, opener, double, single, bare] of css.matchAll(TOKEN)) {
    const reference = bare ?? (opener && (double ?? single));
    if (reference) references.push(unescapeCss(reference));
  }
  return references;
}
