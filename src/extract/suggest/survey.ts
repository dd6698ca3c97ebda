import type { Node } from '../../dom/node.js';
import { walk } from '../../dom/walk.js';
import { defaultDisplay, displayOf } from '../display.js';
import { collapseSpace } from '../readable-text.js';
import { type Mark, marksOf, wordsOf } from './marks.js';

/** An element that can show something, with measures of its subtree. */
export interface Block {
  node: Node;
  tag: string;
  parent: Block | undefined;
  children: Block[];
  /** Its position among the children of its parent. */
  position: number;
  /** Its position in document order, and that of its last descendant. */
  index: number;
  lastIndex: number;
  /** Equal for blocks that the same sequence of tags leads to. */
  path: number;
  marks: Mark[];
  /** The text directly inside it. */
  ownText: string;
  /** The amount of text inside it, and of that in links too short to be more than a menu's entry, or in their counts. */
  text: number;
  menuText: number;
  /** Its own attributes hide it. */
  hidden: boolean;
  /** Whether it holds the page's `main` or `h1`. */
  holdsMain: boolean;
  /** From 0 to 1: how likely its surroundings make it to be content. */
  prominence: number;
}

const MENU_ENTRY_LENGTH = 28;
const SKIPPED = /^(?:svg|math|select|datalist|textarea|br|wbr|hr|input|source|meta|link|col|colgroup)$/;

const showsNothing = (node: Node): boolean =>
  node.namespace !== 'xml' && (SKIPPED.test(node.tag ?? '') || defaultDisplay(node) === 'none');

const MARGIN_TAGS = /^(?:nav|footer|aside|header|menu|dialog)$/;
const MARGIN_ROLES = /^(?:navigation|menu|menubar|banner|contentinfo|complementary|dialog|tablist)$/;
const MARGIN_WORDS =
  /^(?:(?:main|top|sub|mega|side|site|global)?(?:nav|navbar|navigation|menu)|footer|masthead|sidebar|aside|breadcrumbs?|dropdown|flyout|drawer|modal|popup|cookies?|consent|pagination|pager|facets?|filters?|refinements?|toc|minicart)$/;
const SECONDARY_WORDS =
  /^(?:related|similar|recommend\w*|upsells?|crosssell|recently|popular|trending|carousel|slider|swiper|widget|sponsored|ads?|promo)$/;

/** An ideograph says about as much as two or three letters. */
const amountOf = (text: string): number => text.length + 1.5 * (text.match(/[\u2e80-\ud7af]/g)?.length ?? 0);

function ownProminence(block: Block, pageText: number): number {
  const { node, tag } = block;
  // Names such as "content-sidebar-wrap" are given to the frame around everything.
  const share = block.text / pageText;
  if (tag === 'body' || tag === 'html' || share > 0.95 || (block.holdsMain && share > 0.4)) return 1;
  if (MARGIN_TAGS.test(tag) || MARGIN_ROLES.test(node.getAttribute('role') ?? '')) return 0.1;
  const names = `${node.getAttribute('class') ?? ''} ${node.getAttribute('id') ?? ''}`.split(/\s+/);
  const words = names
    .map(wordsOf)
    .flatMap((each) => (each.some((word) => /^(?:has|with|no|without|tag|category)$/.test(word)) ? [] : each));
  if (words.some((word) => MARGIN_WORDS.test(word))) return share > 0.75 ? 0.5 : 0.15;
  // "hidden md:block" is hidden on small screens only.
  const hiddenByClass =
    names.some((name) => /^(?:hide|hidden|d-none)$/.test(name)) && !names.some((name) => /:|^d-\w+-/.test(name));
  if (block.hidden || hiddenByClass) return 0.25;
  return words.some((word) => SECONDARY_WORDS.test(word)) && share < 0.5 ? 0.35 : 1;
}

const isMain = ({ tag, node }: Block): boolean => tag === 'main' || node.getAttribute('role') === 'main';

function rateProminence(blocks: Block[]): void {
  const pageText = blocks[0].text || 1;
  const main = blocks.find((block) => isMain(block) && block.text > pageText * 0.1);
  // Some shops put their heading below the products, over a text for search engines.
  const heading = blocks.find(({ tag }) => tag === 'h1');
  const isOverList =
    heading &&
    blocks
      .slice(heading.index)
      .some((block) => block.children.length > 2 && block.children.every(({ children }) => children.length > 1));
  const headingIndex = isOverList ? heading.index : 0;
  for (const block of blocks) {
    const outside = main && (block.index > main.lastIndex || block.lastIndex < main.index);
    const aboveHeading = block.lastIndex < headingIndex;
    const around = block === main ? 1 : (block.parent?.prominence ?? 1);
    block.prominence = Math.min(
      around,
      outside || aboveHeading ? 0.4 : 1,
      block.text === 0 ? 1 : ownProminence(block, pageText),
    );
  }
}

/** The elements of a tree that can show something, in document order, after the root itself. */
export function survey(root: Node): Block[] {
  const blocks: Block[] = [];
  const paths = new Map<string, number>();
  let open: Block | undefined;
  const enter = (node: Node): boolean => {
    const { tag } = node;
    if (tag === null) {
      if (open) open.ownText += node.text;
      return false;
    }
    if (node !== root && showsNothing(node)) return false;
    const pathName = `${open?.path} ${tag}`;
    const path = paths.get(pathName) ?? paths.size;
    paths.set(pathName, path);
    const block: Block = {
      node,
      tag,
      parent: open,
      children: [],
      position: open?.children.length ?? 0,
      index: blocks.length,
      lastIndex: blocks.length,
      path,
      marks: marksOf(node),
      ownText: '',
      text: 0,
      menuText: 0,
      hidden: node.isElement && displayOf(node) === 'none',
      holdsMain: tag === 'h1' || tag === 'main',
      prominence: 1,
    };
    open?.children.push(block);
    blocks.push(block);
    open = block;
    return true;
  };
  walk(root, enter, () => {
    const block = open as Block;
    block.ownText = collapseSpace(block.ownText);
    block.text += amountOf(block.ownText);
    block.lastIndex = blocks.length - 1;
    const isEntry = block.tag === 'a' ? block.text < MENU_ENTRY_LENGTH : /^\([\d.,]+\)$/.test(block.ownText);
    if (isEntry) block.menuText = block.tag === 'a' ? block.text : block.menuText + block.ownText.length;
    open = block.parent;
    if (!open) return;
    open.text += block.text;
    open.menuText += block.menuText;
    open.holdsMain ||= block.holdsMain;
  });
  rateProminence(blocks);
  return blocks;
}

export const contains = (outer: Block, inner: Block): boolean =>
  outer.index <= inner.index && inner.index <= outer.lastIndex;

/** At most `count` items, spread evenly. */
export function sample<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items];
  // A plain stride could fall in step with rows that alternate.
  const stride = items.length / count;
  return Array.from(
    { length: count },
    (_, i) => items[Math.floor(i * stride + ((i * 0.618) % 1) * Math.floor(stride))],
  );
}

/** Adds an item to the list that a key has. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

export const mean = <Item>(items: readonly Item[], measure: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + measure(item), 0) / (items.length || 1);
