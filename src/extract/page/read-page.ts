import { createDocument, createElement } from '../../dom/create.js';
import { documentInfo, setDocumentInfo } from '../../dom/document.js';
import { parsedFormOwners } from '../../dom/form-owner.js';
import type { Node } from '../../dom/node.js';
import { walk } from '../../dom/walk.js';
import { InvalidOption, NodeNotFound } from '../../errors.js';
import { removeKeepingWordsApart } from '../clean/kinds.js';
import { displayOf } from '../display.js';
import { findWhere, named } from './elements.js';
import type { Form } from './forms.js';
import type { Page } from './page.js';
import type { TableOptions } from './tables.js';

const READERS = {
  summary: (page) => page.toJSON(),
  markdown: (page) => page.markdown(),
  text: (page) => page.text(),
  html: (page) => page.outerHtml(),
  title: (page) => page.title(),
  paragraphs: (page) => page.paragraphs(),
  headings: (page) => page.headings(),
  images: (page) => page.images(),
  links: (page) => page.links(),
  tables: (page, options) => page.tables(options),
  'table-records': (page, options) => page.tableRecords(options),
  forms: (page) => page.forms(),
  lists: (page) => page.lists(),
  buttons: (page) => page.buttons(),
  'meta-tags': (page) => page.metaTags(),
  'structured-data': (page) => page.structuredData(),
} satisfies Record<string, (page: Page, options: TableOptions) => unknown>;

/** One of `PAGE_PARTS`. */
export type PagePart = keyof typeof READERS;

/** The names of what `readPage` can give. */
export const PAGE_PARTS = /* @__PURE__ */ Object.keys(READERS) as [PagePart, ...PagePart[]];

/** What to read from a page. */
export interface ReadPageOptions extends TableOptions {
  /** Default: `summary`. */
  part?: PagePart;
  /** Reads only the elements that match this selector. */
  select?: string;
  /** Leaves out the elements that match this selector. */
  omit?: string;
  /** Runs the cleaner first. */
  clean?: boolean;
}

function outermostMatches(root: Node, selector: string): Node[] {
  const matches = new Set(root.findAll(selector));
  if (matches.size === 0) throw new NodeNotFound(selector);
  const outermost: Node[] = [];
  walk(root, (node) => !(matches.has(node) && outermost.push(node)));
  return outermost;
}

function withChildren(page: Page, children: Node[]): Page {
  const document = createDocument();
  setDocumentInfo(document, { encoding: 'utf-8', quirks: false, ...documentInfo(page.node) });
  for (const child of children) document.appendChild(child);
  return page.withNode(document);
}

/** A copy in which controls still belong to the forms that the parser gave them. */
function editableCopy(page: Page): Page {
  const copy = withChildren(page, page.node.clone().children);
  const isFormPart = named('form', 'input', 'select', 'textarea', 'button');
  const twins = findWhere(copy.node, isFormPart);
  const twinOf = new Map(findWhere(page.node, isFormPart).map((node, index) => [node, twins[index]]));
  for (const [node, twin] of twinOf) {
    const owner = parsedFormOwners.get(node);
    if (owner) parsedFormOwners.set(twin, twinOf.get(owner) ?? owner);
  }
  return copy;
}

/** A form's fields can stand outside it, so forms are read from the whole page. */
function formsIn(page: Page, matches: Node[]): Form[] {
  const isForm = named('form');
  const wanted = new Set(matches.flatMap((match) => findWhere(match, isForm)));
  const elements = findWhere(page.node, isForm);
  return page.forms().filter((_, index) => wanted.has(elements[index]));
}

/** A match as a block of its own, shown even if the page hides it. */
function asBlock(match: Node): Node {
  const block = createElement('div');
  const copy = block.appendChild(match.clone());
  if (displayOf(copy) === 'none') for (const name of ['hidden', 'style']) copy.removeAttribute(name);
  return block;
}

/** One part of a page, by name: a string for `markdown`, `text` and `html`, else JSON data. The page is not changed. */
export function readPage(page: Page, options: ReadPageOptions = {}): unknown {
  const { part = 'summary', select, omit, clean } = options;
  if (!PAGE_PARTS.includes(part)) {
    throw new InvalidOption(`A page has no part ${JSON.stringify(part)}. Use one of ${PAGE_PARTS.join(', ')}.`);
  }
  const view = omit || clean ? editableCopy(page) : page;
  // Both selectors are matched before anything is removed, so that neither changes what the other means.
  const matches = select ? outermostMatches(view.node, select) : undefined;
  const omitted = omit ? view.findAll(omit) : [];
  for (const node of omitted) removeKeepingWordsApart(node, !['inline', 'none'].includes(displayOf(node)));
  if (clean) view.clean();
  if (matches === undefined) return READERS[part](view, options);
  const remaining = new Set(findWhere(view.node, (node) => node.isElement));
  const kept = matches.filter((match) => remaining.has(match));
  if (part === 'forms') return formsIn(view, kept);
  if (part === 'html') return kept.map((match) => match.outerHtml()).join('\n');
  return READERS[part](
    withChildren(page, [createElement('base', { href: page.baseUrl }), ...kept.map(asBlock)]),
    options,
  );
}
