import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { extractMarkdown, extractText, parseHtml } from 'trawlet';

/** Renders as GitHub does, but lets HTML and every URL through, so that anything left unescaped shows. */
export const render = (markdown) =>
  micromark(markdown, {
    allowDangerousHtml: true,
    allowDangerousProtocol: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  });

const wordsOf = (node) => extractText(node).split(/\s+/).filter(Boolean).join('\n');
const codeOf = (node) =>
  node
    .findAll('pre:not(pre pre, :is(h1, h2, h3, h4, h5, h6, [hidden], [style*=none]) pre)')
    .map((pre) => extractText(pre).replace(/\n$/, ''))
    .filter((code) => code.trim());

/** The words and code blocks of a document, before and after a trip through Markdown. */
export function roundTrip(document) {
  const markdown = extractMarkdown(document);
  const rendered = parseHtml(render(markdown));
  const facts = (node) => ({ words: wordsOf(node), code: codeOf(node) });
  return { markdown, rendered, before: facts(document), after: facts(rendered) };
}
