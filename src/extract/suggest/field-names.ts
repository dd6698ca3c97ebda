import { readableLine } from '../readable-text.js';
import { wordsOf } from './marks.js';
import { sharedMarks } from './record-selector.js';
import { blocksOf, type Slot } from './slots.js';
import { type Block, mean } from './survey.js';

/** Words of class names that say nothing about the value. */
const EMPTY_WORDS =
  /^(?:.|js|lh|product|entry|top|middle|bottom|left|right|wrap|wrapper|container|inner|outer|box|block|item|cell|col|row|link|text|txt|label|value|info|main|el|element|list|card|field|span|div|bdi|td|th|thead|bb|btn|button|color|primary|secondary|muted|small|smallfont|default|pairs|justified|inline|data|holder|faux|concealed|hover|icon|notranslate|size|base|section|highlight|light)$/;

const toName = (words: string[]): string => words.join('_').slice(0, 40);

/** The heading above a table cell. */
function columnHeading(cell: Block, members: ReadonlySet<Block>): string | undefined {
  const row = cell.parent;
  const sections = row?.parent?.parent?.children ?? [];
  const head = sections.find(({ tag }) => tag === 'thead');
  const firstRow = head?.children.at(-1) ?? sections.find(({ tag }) => tag === 'tbody')?.children[0];
  if (!row || !firstRow || !members.has(row) || members.has(firstRow) || firstRow.children.length < 2) return undefined;
  if (!head && firstRow.children.some(({ tag, text }) => tag !== 'th' && text > 30)) return undefined;
  const span = ({ node }: Block): number => Number.parseInt(node.getAttribute('colspan') ?? '', 10) || 1;
  let column = row.children.slice(0, cell.position).reduce((sum, before) => sum + span(before), 0);
  const heading = firstRow.children.find((each) => {
    column -= span(each);
    return column < 0;
  });
  return heading && readableLine(heading.node);
}

/** The word that stands beside a value in every record: the term of a definition, or "votes" after a count. */
function caption(slot: Slot): string | undefined {
  const captions = blocksOf(slot).map(({ parent, position }) => {
    const before = parent?.children[position - 1];
    const beside =
      before?.tag === 'dt' ? before : parent?.children.length === 2 ? parent.children[1 - position] : undefined;
    return beside && beside.tag !== 'a' && beside.tag !== 'button' && beside.text < 25 ? readableLine(beside.node) : '';
  });
  const isFixed = captions.length > 1 && new Set(captions.map((text) => text.replace(/s$/, ''))).size === 1;
  return isFixed && !/\d/.test(captions[0]) ? captions[0] : undefined;
}

/** The name that the page gives a slot in words: its column's heading, or its caption. */
export function writtenName(slot: Slot, members: ReadonlySet<Block>): string | undefined {
  const [{ text }] = blocksOf(slot);
  for (let outer = slot; outer.parent; outer = outer.parent) {
    const [block] = blocksOf(outer);
    if (block.text > text * 1.2) break;
    const name = /^t[dh]$/.test(block.tag) ? columnHeading(block, members) : caption(outer);
    if (name) return toName(wordsOf(name).slice(0, 4)) || undefined;
  }
  return undefined;
}

/** A name from the classes of a slot or of the blocks just around it, without the words that name the record itself. */
export function markedName(slot: Slot, recordWords: ReadonlySet<string>): string | undefined {
  const [{ node }] = blocksOf(slot);
  if (node.namespace === 'xml') return toName(wordsOf(node.tag ?? ''));
  let outer: Slot | undefined = slot;
  for (let distance = 0; outer?.parent && distance < 3; distance++, outer = outer.parent) {
    for (const { word } of sharedMarks(blocksOf(outer), 0.8)) {
      const ownPart = word.replace(/_+$/, '').split('__').at(-1) ?? '';
      const words = wordsOf(ownPart).filter((each) => !EMPTY_WORDS.test(each) && !recordWords.has(each));
      if (/(?:user|username|author|poster)$/.test(words.join(''))) return 'author';
      if (words.length > 0) return toName(words.slice(-2));
    }
  }
  return undefined;
}

const PROFILE_LINK =
  /(?:\b|_)(?:profiles?|members?|memberlist|users?|author|people|uid|showuser)(?:\b|_)|\/u\/|\/[@~][\w.-]+\/?$/i;

/** Whether a slot names a person: by its classes or those just around it, or as a short link to a profile. */
export function isPerson(slot: Slot): boolean {
  let outer: Slot | undefined = slot;
  for (let distance = 0; outer?.parent && distance < 3; distance++, outer = outer.parent) {
    const blocks = blocksOf(outer);
    if (mean(blocks, ({ text }) => text) > 25) break;
    const isNamed = sharedMarks(blocks, 0.8).some(({ word }) => /author|user-?name|byline/i.test(word));
    if (isNamed || mean(blocks, ({ node }) => Number(PROFILE_LINK.test(node.getAttribute('href', '')))) > 0.8)
      return true;
  }
  return false;
}

/** Hands out names, numbering those that are taken. */
export function nameGiver(): (wish: string) => string {
  const taken = new Set<string>();
  return (wish) => {
    const base = toName(wordsOf(wish)) || 'text';
    // An object would put a key of digits first.
    const stem = /^\d+$/.test(base) ? `column_${base}` : base;
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem}_${number}`;
    taken.add(name);
    return name;
  };
}
