import type { Node } from '../../dom/node.js';
import { type Omitted, readableLines } from '../readable-text.js';
import { fenceFor } from './escape.js';

// `language-x` is the HTML standard's convention; the others are those of Sphinx, GitHub and older highlighters.
const LANGUAGE_CLASS = /(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|brush: ?)([\w+#.-]+)/;
const NO_LANGUAGE = ['default', 'none'];

function languageOf(pre: Node): string {
  for (const node of [pre.children.find((child) => child.tag === 'code'), pre, pre.parent, pre.parent?.parent]) {
    const language = LANGUAGE_CLASS.exec(node?.getAttribute('class') ?? '')?.[1];
    if (language !== undefined) return NO_LANGUAGE.includes(language) ? '' : language;
  }
  return '';
}

/** A `pre` element as a fenced block, or nothing if it is blank. */
export function codeBlock(pre: Node, omit: Omitted | undefined): string {
  const code = readableLines(pre, omit).replace(/\r\n?/g, '\n');
  if (code.trim() === '') return '';
  const fence = fenceFor(code, 3);
  return `${fence}${languageOf(pre)}\n${code}${code.endsWith('\n') ? '' : '\n'}${fence}`;
}
