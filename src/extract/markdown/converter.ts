import type { Node } from '../../dom/node.js';
import { walk } from '../../dom/walk.js';
import { byName, type Display, defaultDisplay, displayOf } from '../display.js';
import { imageSources } from '../image-sources.js';
import { MAX_SPANNED_SLOTS } from '../page/table-grid.js';
import { collapseSpace } from '../readable-text.js';
import type { Resolver } from '../resolve-url.js';
import { BlockWriter } from './blocks.js';
import { codeBlock } from './code-block.js';
import { escapeDestination, escapeText, type Place } from './escape.js';
import { DELETED, EMPHASIS, STRONG } from './inline.js';
import { Paragraph, type Style } from './paragraph.js';
import { dataGrid, writeTable } from './table.js';

const ROLES = /* @__PURE__ */ byName({
  strong: 'b strong',
  emphasis: 'em i',
  deleted: 'del s strike',
  code: 'code kbd samp tt',
  link: 'a',
  image: 'img',
  input: 'input',
  heading: 'h1 h2 h3 h4 h5 h6',
  list: 'dir menu ol ul',
  item: 'li',
  quote: 'blockquote',
  rule: 'hr',
  table: 'table',
});
const MARKS = { strong: STRONG, emphasis: EMPHASIS, deleted: DELETED };

/** Schemes that run code or carry a document when the Markdown is rendered. */
const UNSAFE_SCHEME = /^(?:javascript|vbscript|data):/i;

/** What to undo when an element ends. */
interface Frame {
  display: Display;
  outerStyle: Style;
  ends: 'heading' | 'container' | null;
}

/** Converts one tree in one walk. */
export class MarkdownConverter {
  readonly #root: Node;
  readonly #resolve: Resolver;
  readonly #isOmitted: ((element: Node) => boolean) | undefined;
  readonly #blocks = new BlockWriter();
  readonly #paragraph = new Paragraph();
  readonly #frames: Frame[] = [];
  readonly #spanBudget = { slots: MAX_SPANNED_SLOTS };
  #style: Style = { marks: 0, link: null, code: false };
  #place: Place = 'paragraph';

  constructor(root: Node, resolve: Resolver, isOmitted: ((element: Node) => boolean) | undefined) {
    this.#root = root;
    this.#resolve = resolve;
    this.#isOmitted = isOmitted;
  }

  convert(): string {
    this.#walk(this.#root);
    this.#endBlock();
    return this.#blocks.markdown;
  }

  #walk(root: Node): void {
    walk(
      root,
      (node) => this.#enter(node),
      (node) => this.#leave(node),
    );
  }

  #enter(node: Node): boolean {
    if (node.tag === null) {
      this.#paragraph.addText(node.text, this.#style);
      return false;
    }
    const isRoot = node === this.#root;
    const display = isRoot ? defaultDisplay(node) : displayOf(node);
    if (display === 'none' && !isRoot) return false;
    if (display === 'break') this.#addBreak();
    else this.#separate(display);
    if (!isRoot && this.#isOmitted?.(node)) return false;
    const frame: Frame = { display, outerStyle: this.#style, ends: null };
    if (display === 'inline' || display === 'box') this.#startInline(node);
    else if (this.#place === 'paragraph' && !this.#startBlock(node, frame)) return false;
    this.#frames.push(frame);
    return true;
  }

  #leave(node: Node): void {
    const { display, outerStyle, ends } = this.#frames.pop() as Frame;
    this.#style = outerStyle;
    if (ends === 'heading') {
      const text = this.#paragraph.take('heading');
      if (text !== '') this.#blocks.write(`${'#'.repeat(Number(node.tag?.[1]))} ${text}`);
      this.#place = 'paragraph';
    }
    if (display !== 'break') this.#separate(display);
    if (ends === 'container') this.#blocks.close();
  }

  #separate(display: Display): void {
    if (display === 'inline') return;
    if (display === 'box' || this.#place === 'heading') this.#paragraph.addSpace();
    else if (this.#place === 'cell') this.#paragraph.addBreak();
    else this.#endBlock();
  }

  #addBreak(): void {
    // Markdown has no empty line within a paragraph, so a second break ends it.
    if (this.#place === 'paragraph' && !this.#paragraph.endsInBreak) this.#paragraph.addBreak();
    else this.#separate('block');
  }

  #endBlock(): void {
    this.#blocks.writeParagraph(this.#paragraph.take('paragraph'));
  }

  #destinationOf(href: string | null | undefined): string | null {
    const url = href == null ? null : this.#resolve(href);
    return url && !UNSAFE_SCHEME.test(url) ? escapeDestination(url) : null;
  }

  #startInline(element: Node): void {
    const role = element.namespace === 'xml' ? undefined : ROLES.get(element.tag);
    const style = this.#style;
    if (role === 'link') {
      const destination = this.#destinationOf(element.getAttribute('href'));
      if (destination !== null) this.#style = { ...style, link: { destination, uses: 0 } };
    } else if (role === 'code') {
      this.#style = { ...style, code: true };
    } else if (role === 'strong' || role === 'emphasis' || role === 'deleted') {
      // Code has no emphasis of its own, and cutting it into pieces would change it.
      if (!style.code) this.#style = { ...style, marks: style.marks | MARKS[role] };
    } else if (role === 'image') {
      const destination = this.#destinationOf(imageSources(element)[0]);
      const alt = escapeText(collapseSpace(element.getAttribute('alt', ''))).replace(/^\^/, '\\^');
      if (destination !== null) this.#paragraph.add('markup', `![${alt}](${destination})`, style);
    } else if (role === 'input' && element.getAttribute('type')?.toLowerCase() === 'checkbox') {
      if (this.#paragraph.isEmpty) this.#blocks.markTask(element.hasAttribute('checked'));
    }
  }

  /** Gives false if the element has been written whole. */
  #startBlock(element: Node, frame: Frame): boolean {
    if (frame.display === 'pre') {
      const code = codeBlock(element, this.#isOmitted);
      if (code !== '') this.#blocks.write(code);
      return false;
    }
    const role = element.namespace === 'html' ? ROLES.get(element.tag) : undefined;
    if (role === 'table') return !this.#writeDataTable(element);
    if (role === 'heading') this.#place = frame.ends = 'heading';
    else if (role === 'item') this.#blocks.startItem();
    else if (role === 'rule') this.#blocks.writeRule();
    else if (role === 'quote' || role === 'list') {
      const start = Number.parseInt(element.getAttribute('start', ''), 10);
      if (role === 'quote') this.#blocks.openQuote();
      else this.#blocks.openList(element.tag !== 'ol' ? null : Number.isNaN(start) ? 1 : start);
      frame.ends = 'container';
    }
    return true;
  }

  /** A data table holds no table, so these inner walks go one level deep. */
  #writeDataTable(table: Node): boolean {
    const isLeftOut = (element: Node): boolean => displayOf(element) === 'none' || this.#isOmitted?.(element) === true;
    const grid = dataGrid(table, this.#spanBudget, isLeftOut);
    if (grid === null) return false;
    for (const child of table.children) if (child.tag === 'caption') this.#walk(child);
    this.#place = 'cell';
    const markdown = writeTable(grid, (cell) => {
      this.#walk(cell);
      return this.#paragraph.take('cell');
    });
    this.#place = 'paragraph';
    if (markdown !== '') this.#blocks.write(markdown);
    return true;
  }
}
