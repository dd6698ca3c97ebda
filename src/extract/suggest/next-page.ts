import type { Node } from '../../dom/node.js';
import { compileSelector } from '../../select/selector.js';
import { readableLine } from '../readable-text.js';
import { siblingOf } from './groups.js';
import { classesOf, quote, wordsOf } from './marks.js';
import type { Block } from './survey.js';

const NEXT =
  /^(?:(?:go to (?:the )?)?next(?: page| results?| \d+(?: results)?)?|older(?: posts| entries)?|(?:zur )?nächste[ns]?(?: seite)?|weiter|vor|ältere beiträge|(?:page )?suivante?|(?:página )?siguiente|próxim[ao](?: página)?|seguinte|(?:pagina )?successiv[ao]|avanti|volgende(?: pagina)?|następna(?: strona)?|další|nästa|næste|neste|seuraava|sonraki|berikutnya|selanjutnya|следующая(?: страница)?|далее|впер[её]д|下一[页頁]|次へ|次のページへ?|다음(?: 페이지)?|التالي)$/;
const ARROW = /^[>›»→❯⟩▶]$/;
const MORE = /^(?:(?:load|show|view) )?more(?: results| topics| posts)?$/;
const PAGER = /pagin|pager|pages\b|page[_-]?(?:nav|num|link|list|bar)/i;

const hrefOf = (node: Node | null): string | undefined => node?.getAttribute('href')?.trim();
const plainWords = (text: string): string => wordsOf(text.toLowerCase()).join(' ');

function ancestorsOf(block: Block): Block[] {
  const ancestors: Block[] = [];
  for (let outer = block.parent; outer && ancestors.length < 4; outer = outer.parent) ancestors.push(outer);
  return ancestors;
}

const namesOf = ({ node }: Block): string =>
  [...classesOf(node), node.getAttribute('id'), node.getAttribute('aria-label')].join(' ');
const nextMark = (block: Block | undefined): string | undefined =>
  block?.marks.find(({ word }) => /next/i.test(word))?.selector;

/** For a numbered link just after the number of this page, which is no link or is marked: the way from that to it. */
function afterCurrentPage(link: Block, text: string): string[] {
  const item = link.parent?.children.length === 1 ? link.parent : link;
  const current = siblingOf(item, -1);
  if (
    !/^\d+$/.test(text) ||
    !current ||
    current.text > 20 ||
    Number.parseInt(readableLine(current.node), 10) !== Number(text) - 1
  )
    return [];
  const step = item === link ? 'a' : `${item.tag} > a`;
  const marked = current.marks
    .filter(({ selector }) => /current|active|selected/i.test(selector))
    .map(({ selector }) => selector);
  if (current.node.hasAttribute('aria-current')) marked.push('[aria-current]');
  if (current.menuText === 0) marked.push(item === link ? current.tag : `${item.tag}:not(:has(a))`);
  return marked.map((selector) => `${selector} + ${step}`);
}

/** How sure it is that a link leads to the next page, and selectors that say why. */
function judge(link: Block): { merit: number; selectors: string[] } {
  const { node, parent } = link;
  const text = readableLine(node);
  const inPager = ancestorsOf(link).some((outer) => PAGER.test(namesOf(outer)));
  const hasPageNumber = /page\W?\d|start=|offset=|after=|[?&][ps]=\d/i.test(hrefOf(node) ?? '');
  const looksPaged = inPager || hasPageNumber;
  const reasons: [number, string][] = [];
  if (/\bnext\b/i.test(node.getAttribute('rel') ?? '')) reasons.push([4, 'a[rel~=next]']);
  const [own, around] = [nextMark(link), nextMark(parent)];
  if (own || around) reasons.push([looksPaged ? 3 : 1.5, own ? own.replace(/^\./, 'a.') : `${around} a`]);
  for (const name of ['aria-label', 'title']) {
    const label = node.getAttribute(name) ?? '';
    if (NEXT.test(plainWords(label.split(/ [-–(]/)[0])))
      reasons.push([3, `a[${name}*=${quote(/\p{L}[\p{L} ]*\p{L}/u.exec(label)?.[0] ?? '')}]`]);
  }
  const words = plainWords(text);
  const byText = NEXT.test(words)
    ? 3
    : (hasPageNumber && MORE.test(words)) || (looksPaged && ARROW.test(text))
      ? text === '»'
        ? 1.6
        : 2
      : 0;
  if (byText) reasons.push([byText, `a:contains(${quote(/[\p{L}]+/u.exec(text)?.[0] ?? text)})`]);
  if (looksPaged) for (const selector of afterCurrentPage(link, text)) reasons.push([1.8, selector]);
  const named = byText ? link.marks.filter(({ word }) => /more/i.test(word)).map(({ selector }) => selector) : [];
  const merit = reasons.reduce((most, [weight]) => Math.max(most, weight), 0);
  return {
    merit: merit && merit + Number(looksPaged),
    selectors: [...named, ...reasons.map(([, selector]) => selector)],
  };
}

/** A selector for the link to the next page of a list. It is chosen to hold on the later pages too. */
export function findNextPage(root: Node, blocks: Block[], isInRecord: (block: Block) => boolean): string | undefined {
  const links = blocks.filter(
    ({ tag, node, text }) => tag === 'a' && text < 40 && !/^(?:$|#|javascript:)/i.test(hrefOf(node) ?? ''),
  );
  const judged = links
    .map((link) => ({ link, ...judge(link) }))
    .filter(({ merit, link }) => merit >= 2 && !isInRecord(link));
  for (const { link, selectors } of judged.sort((a, b) => b.merit - a.merit).slice(0, 5)) {
    const anchors = ancestorsOf(link).flatMap(({ marks }) =>
      marks.filter(({ word }) => word).map(({ selector }) => `${selector} `),
    );
    for (const selector of selectors) {
      // Text and numbers may turn up anywhere on another page, so those are tied to the pager where it has a name.
      const prefixes = /:contains|\+/.test(selector) ? [...anchors, ''] : ['', ...anchors];
      const found = prefixes.find(
        (prefix) => hrefOf(compileSelector(prefix + selector).findIn(root)) === hrefOf(link.node),
      );
      if (found !== undefined) return found + selector;
    }
  }
  return hrefOf(root.find('link[rel~=next]')) ? 'link[rel~=next]' : undefined;
}
