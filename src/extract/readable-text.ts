import type { Node } from '../dom/node.js';
import { walk } from '../dom/walk.js';
import { type Display, defaultDisplay, displayOf } from './display.js';

/** The descendants to leave out: a compiled selector, or a test. */
export type Omitted = { findAllIn(scope: Node): Node[] } | ((element: Node) => boolean);

interface TextReader {
  text(data: string): void;
  /** The start or the end of an element that is not inline. */
  edge(display: Display, entering: boolean): void;
}

const UNCOLLAPSED = /\s\s|[^\S ]/;
const SPACE_RUNS = /\s{2,}|[^\S ]/g;

/** Trims text, and turns each run of white space, no-break spaces included, into one space. */
export function collapseSpace(text: string): string {
  const trimmed = text.trim();
  return UNCOLLAPSED.test(trimmed) ? trimmed.replace(SPACE_RUNS, ' ') : trimmed;
}

/** Turns what is to be left out below `root` into a test. */
export function omissionTest(root: Node, omit: Omitted | undefined): ((element: Node) => boolean) | undefined {
  if (omit === undefined || typeof omit === 'function') return omit;
  const omitted = new Set(omit.findAllIn(root));
  return (element) => omitted.has(element);
}

/** `root` itself is read even if it is hidden, since the caller asked for it. */
function read(root: Node, omit: Omitted | undefined, reader: TextReader): void {
  const isOmitted = omissionTest(root, omit);
  const open: Display[] = [];
  walk(
    root,
    (node) => {
      if (node.tag === null) {
        reader.text(node.text);
        return false;
      }
      const display = node === root ? defaultDisplay(node) : displayOf(node);
      if (display === 'none' && node !== root) return false;
      if (display !== 'inline') reader.edge(display, true);
      if (node === root || !isOmitted?.(node)) return open.push(display);
      if (display !== 'inline') reader.edge(display, false);
      return false;
    },
    () => {
      const display = open.pop() as Display;
      if (display !== 'inline') reader.edge(display, false);
    },
  );
}

class OneLine implements TextReader {
  result = '';

  text(data: string): void {
    this.result += data;
  }

  edge(): void {
    this.result += ' ';
  }
}

/** A node's text as it reads on screen, on one line: blocks stay apart, and scripts and hidden parts are left out. */
export function readableLine(node: Node, omit?: Omitted): string {
  // Most values are one piece of text, alone or inside a link or a span.
  for (let only = node.firstChild; only !== null && only.nextSibling === null; only = only.firstChild) {
    if (only.tag === null) return collapseSpace(only.text);
    if (omit !== undefined || displayOf(only) === 'none') break;
  }
  const reader = new OneLine();
  read(node, omit, reader);
  return collapseSpace(reader.result);
}

class Lines implements TextReader {
  result = '';
  // What is owed before the next word.
  #newlines = 0;
  #tabs = 0;
  #space = false;
  #rowHasCell = false;
  #preDepth = 0;
  /** The line breaks at the end of `result`, up to 2. */
  #trailingNewlines = 0;

  text(data: string): void {
    if (this.#preDepth > 0) {
      if (data !== '') this.#write(data);
      return;
    }
    const words = collapseSpace(data);
    if (data !== '' && data[0] !== words[0]) this.#space = true;
    if (words === '') return;
    this.#write(words);
    this.#space = data[data.length - 1] !== words[words.length - 1];
  }

  edge(display: Display, entering: boolean): void {
    if (display === 'pre' && !entering) this.#preDepth--;
    if (display === 'break') {
      if (entering && this.#preDepth > 0) this.#write('\n');
      else if (entering) this.#newlines = Math.min(this.#newlines + 1, 2);
    } else if (display === 'cell') {
      if (entering && this.#rowHasCell) this.#tabs++;
      this.#rowHasCell = true;
    } else if (display === 'box') {
      this.#space = this.#preDepth === 0;
    } else {
      this.#newlines = Math.max(this.#newlines, display === 'block' || this.#preDepth > 0 ? 1 : 2);
      this.#tabs = 0;
      this.#rowHasCell = false;
    }
    if (display === 'pre' && entering) this.#preDepth++;
  }

  #write(text: string): void {
    if (this.result !== '') {
      if (this.#newlines > this.#trailingNewlines) this.result += '\n'.repeat(this.#newlines - this.#trailingNewlines);
      else if (this.#space && this.#tabs === 0 && this.#trailingNewlines === 0) this.result += ' ';
    }
    this.result += this.#tabs === 0 ? text : '\t'.repeat(this.#tabs) + text;
    this.#trailingNewlines = text.endsWith('\n') ? (text.endsWith('\n\n') ? 2 : 1) : 0;
    this.#newlines = this.#tabs = 0;
    this.#space = false;
  }
}

/** Like `readableLine`, with a line for each block, a blank line around paragraphs, and tabs between cells. */
export function readableLines(node: Node, omit?: Omitted): string {
  const reader = new Lines();
  read(node, omit, reader);
  return reader.result;
}
