import type { Node } from '../../dom/node.js';
import { compileSelector } from '../../select/selector.js';
import { MarkdownConverter } from '../markdown/converter.js';
import { type Omitted, omissionTest, readableLines } from '../readable-text.js';
import { resolverOf } from './addresses.js';

/** Options for a node's text. */
export interface TextOptions {
  /** A selector for the descendants to leave out, such as `nav, footer`. */
  omit?: string;
}

/** Options for a node's Markdown. */
export interface MarkdownOptions extends TextOptions {
  /** The page's address, if the node's document was parsed without one. */
  baseUrl?: string;
}

const omitted = ({ omit }: TextOptions): Omitted | undefined => (omit ? compileSelector(omit) : undefined);

/** A node's text as it reads on screen: a line for each block, without scripts, styles and hidden parts. */
export function extractText(root: Node, options: TextOptions = {}): string {
  return readableLines(root, omitted(options));
}

/** A node as GitHub Flavored Markdown, with absolute URLs. Text that looks like Markdown or HTML stays text. */
export function extractMarkdown(root: Node, options: MarkdownOptions = {}): string {
  return new MarkdownConverter(root, resolverOf(root, options.baseUrl), omissionTest(root, omitted(options))).convert();
}
