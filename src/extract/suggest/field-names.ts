import { readableLine } from '../readable-text.js';
import { wordsOf } from './marks.js';
import { sharedMarks } from './record-selector.js';
import { blocksOf, type Slot } from './slots.js';
import type { Block } from './survey.js';

/** Words of class names that say nothing about the value. */
const EMPTY_WORDS =
  /^(?:.|js|wrap|wrapper|container|inner|outer|box|block|item|cell|col|row|link|text|txt|label|value|info|main|el|element|list|card|field|span|div|bdi|btn|button|color|primary|secondary|muted|small|smallfont|default|pairs|justified|inline|data|holder|faux|concealed)$/;

const toName = (words: string[]): string => words.join('_').slice(0, 40);

/** The heading above a table cell. */
function columnHeading(cell: Block): string | undefined {
  const row = cell.parent;
  const section = row?.parent;
  const firstRow =
    section?.parent?.children.find(({ tag }) => tag === 'thead')?.children.at(-1) ?? section?.children[0];
  if (!row || !firstRow || firstRow === row) return undefined;
  const isHeading = firstRow.parent?.tag === 'thead' || firstRow.children.every(({ tag }) => tag === 'th');
  if (!isHeading) return undefined;
  const span = ({ node }: Block): number => Number.parseInt(node.getAttribute('colspan') ?? '', 10) || 1;
  let column = row.children.slice(0, cell.position).reduce((sum, before) => sum + span(before), 0);
  const heading = firstRow.children.find((each) => {
    column -= span(each);
    return column < 0;
  });
  return heading && readableLine(heading.node);
}

/** The name that the page gives a slot in words: its column's heading, or the term before it. */
export function writtenName(slot: Slot): string | undefined {
  let outer = slot;
  const [block] = blocksOf(slot);
  while (
    outer.parent &&
    !/^(?:td|th|dd)$/.test(blocksOf(outer)[0].tag) &&
    blocksOf(outer.parent)[0].text <= block.text * 1.2
  )
    outer = outer.parent;
  const cells = blocksOf(outer);
  const terms = new Set(
    cells
      .map(({ parent, position }) => parent?.children[position - 1])
      .map((term) => (term?.tag === 'dt' ? readableLine(term.node) : '')),
  );
  const name = /^t[dh]$/.test(cells[0].tag) ? columnHeading(cells[0]) : terms.size === 1 ? [...terms][0] : undefined;
  return toName(wordsOf(name ?? '').slice(0, 4)) || undefined;
}

/** A name from the classes of a slot or of the blocks just around it, without the words that name the record itself. */
export function markedName(slot: Slot, recordWords: ReadonlySet<string>): string | undefined {
  let outer: Slot | undefined = slot;
  for (let distance = 0; outer?.parent && distance < 3; distance++, outer = outer.parent) {
    for (const { word } of sharedMarks(blocksOf(outer), 0.8)) {
      const ownPart = word.replace(/_+$/, '').split('__').at(-1) ?? '';
      const words = wordsOf(ownPart).filter((each) => !EMPTY_WORDS.test(each) && !recordWords.has(each));
      if (words.length > 0) return toName(words.slice(-2));
    }
  }
  return undefined;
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
