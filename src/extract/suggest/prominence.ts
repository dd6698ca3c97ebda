import { wordsOf } from './marks.js';
import type { Block } from './survey.js';

const MARGIN_TAGS = /^(?:nav|footer|aside|header|menu|dialog)$/;
const MARGIN_ROLES = /^(?:navigation|menu|menubar|banner|contentinfo|complementary|dialog|tablist)$/;
const MARGIN_WORDS =
  /^(?:(?:main|top|sub|mega|side|site|global)?(?:nav|navbar|navigation|menu)|footer|masthead|sidebar|aside|breadcrumbs?|dropdown|flyout|drawer|cookies?|consent|pagination|pager|facets?|filters?|refinements?|toc|minicart)$/;
const SECONDARY_WORDS =
  /^(?:related|similar|recommend\w*|upsells?|crosssell|recently|popular|trending|carousel|slider|swiper|widget|sponsored|ads?|promo)$/;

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
  // "hidden md:block" is hidden on small screens only.
  const hiddenByClass =
    names.some((name) => /^(?:hide|hidden|d-none)$/.test(name)) && !names.some((name) => /:|^d-\w+-/.test(name));
  // A box that opens over the page is closed when the page loads, however much it holds.
  if (words.some((word) => /^(?:modal|popup)$/.test(word))) return 0.05;
  if (words.some((word) => MARGIN_WORDS.test(word))) return share > 0.75 ? 0.5 : 0.15;
  if (block.hidden || hiddenByClass) return 0.25;
  return words.some((word) => SECONDARY_WORDS.test(word)) && share < 0.5 ? 0.35 : 1;
}

const isMain = ({ tag, node }: Block): boolean => tag === 'main' || node.getAttribute('role') === 'main';

const looksLikeList = ({ children }: Block): boolean =>
  children.length > 2 && children.every((child) => child.children.length > 1);

/** Sets each block's `prominence`: low in menus and margins, outside `main`, and above the page's heading. */
export function rateProminence(blocks: Block[]): void {
  const pageText = blocks[0].text || 1;
  const main = blocks.find((block) => isMain(block) && block.text > pageText * 0.1);
  for (const block of blocks) {
    const outside = main && (block.index > main.lastIndex || block.lastIndex < main.index);
    const around = block === main ? 1 : (block.parent?.prominence ?? 1);
    block.prominence = Math.min(around, outside ? 0.4 : 1, block.text === 0 ? 1 : ownProminence(block, pageText));
  }

  const headings = blocks.filter(({ tag }) => tag === 'h1');
  if (headings.length !== 1 || headings[0].prominence < 1) return;
  const { index } = headings[0];
  // Some shops put their heading below the products, over a text for search engines.
  if (!blocks.slice(index).some((block) => block.prominence === 1 && looksLikeList(block))) return;
  for (const block of blocks) if (block.lastIndex < index) block.prominence = Math.min(block.prominence, 0.4);
}
