// Style sheets name far more images and fonts than a page shows. Each has a placeholder until it is known to be needed.

export const PLACEHOLDER = /data:trawlet,(\d+)/g;

export const placeholderFor = (index: number): string => `data:trawlet,${index}`;

const placeholdersIn = (text: string): number[] => [...text.matchAll(PLACEHOLDER)].map(([, index]) => Number(index));

const faceKey = (family: string, weight: string, style: string, range: string): string =>
  [family.replace(/["']/g, ''), weight || 'normal', style || 'normal', range || 'U+0-10FFFF'].join();

/** The rules that are in force, at any depth. The frame has classes of its own, so `instanceof` cannot tell their kinds. */
function rulesOf(document: Document): Partial<CSSStyleRule & CSSMediaRule>[] {
  const rules: Partial<CSSStyleRule & CSSMediaRule>[] = [...document.styleSheets].flatMap((sheet) => [
    ...sheet.cssRules,
  ]);
  for (const { media, cssRules = [] } of rules) {
    if (media && !document.defaultView?.matchMedia(media.mediaText).matches) continue;
    for (const rule of cssRules) rules.push(rule);
  }
  return rules;
}

function isShown(document: Document, selector: string): boolean {
  try {
    return [...document.querySelectorAll(selector.replace(/::[\w-]+/g, ''))].some((element) =>
      element.checkVisibility(),
    );
  } catch {
    // Without its pseudo-element a selector may be none at all.
    return false;
  }
}

/** The numbers of the placeholders that the page would show. `urlOf` gives the address behind one. */
export async function neededReferences(
  document: Document,
  urlOf: (index: number) => string | undefined,
): Promise<Set<number>> {
  await document.fonts.ready;
  // A face that has failed is one that the browser wanted, and found a placeholder for.
  const wantedFaces = new Set<string>();
  document.fonts.forEach(({ status, family, weight, style, unicodeRange }) => {
    if (status === 'error') wantedFaces.add(faceKey(family, weight, style, unicodeRange));
  });
  const inRules = rulesOf(document).flatMap(({ style, selectorText }) => {
    const indexes = placeholdersIn(style?.cssText ?? '');
    if (!style || indexes.length === 0) return [];
    if (selectorText) return isShown(document, selectorText) ? indexes : [];
    const get = (name: string): string => style.getPropertyValue(name);
    if (!wantedFaces.has(faceKey(get('font-family'), get('font-weight'), get('font-style'), get('unicode-range'))))
      return [];
    return indexes.find((index) => /\.woff/i.test(urlOf(index) ?? '')) ?? indexes.slice(-1);
  });
  const inAttributes = [...document.querySelectorAll('[style*="data:trawlet"]')]
    .filter((element) => element.checkVisibility())
    .flatMap((element) => placeholdersIn(element.getAttribute('style') ?? ''));
  return new Set([...inRules, ...inAttributes]);
}
