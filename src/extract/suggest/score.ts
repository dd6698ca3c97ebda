import { type Group, partsOf } from './groups.js';
import { shapeOf } from './shape.js';
import { addTo, type Block, contains, mean, sample } from './survey.js';

export interface ScoredGroup extends Group {
  score: number;
  /** How many parts of the template change from record to record. */
  fields: number;
}

const SAMPLE_SIZE = 24;
const MAX_SCORED = 400;
const PRICE = /\p{Sc} ?\d|\d ?(?:\p{Sc}|kr\b|zł|Kč|руб|円|元|원)|^\p{Sc}$/u;

const textOf = (member: Block, tail: number): number => partsOf(member, tail).reduce((sum, part) => sum + part.text, 0);

/** More records and more text both count, with falling returns: so cards beat the rows of their grid. */
function bulk({ members, tail }: Group): number {
  const count = members.length;
  const weight = count <= 40 ? count ** 0.75 : 40 ** 0.75 * (count / 40) ** 0.35;
  const some = sample(members, SAMPLE_SIZE * 4);
  return (
    weight *
    mean(some, (member) => Math.sqrt(Math.min(textOf(member, tail), 1500)) * member.prominence) *
    (count === 2 ? 0.6 : 1)
  );
}

function contentsOf({ ownText, tag, node }: Block): string[] {
  const address =
    tag === 'a'
      ? node.getAttribute('href')
      : tag === 'img'
        ? (node.getAttribute('data-src') ?? node.getAttribute('src'))
        : '';
  return [ownText, address ?? ''];
}

/** The share of distinct values, from 0 when all are the same to 1 when none are. */
const variety = (values: string[]): number => (new Set(values).size - 1) / Math.max(values.length - 1, 1);

function examine(group: Group): ScoredGroup {
  const some = sample(group.members, SAMPLE_SIZE);
  const slots = new Map<number, Block[]>();
  let size = 0;
  for (const member of some) {
    partsOf(member, group.tail).forEach((part, distance) => {
      for (const [key, block] of shapeOf(part)) addTo(slots, key + distance, block);
      size += shapeOf(part).size;
    });
  }
  const template = [...slots.values()].filter((blocks) => blocks.length > some.length / 2);
  const adherence = mean(template, (blocks) => blocks.length / some.length);
  const templateShare = (adherence * template.length * some.length) / size;

  let fields = 0;
  let bonus = 1;
  const addresses = new Set<string>();
  const found = new Set<string>();
  for (const blocks of template) {
    const contents = blocks.map(contentsOf);
    const [texts, links] = [0, 1].map((kind) => contents.map((content) => content[kind]).filter(Boolean));
    const { tag } = blocks[0];
    if (texts.length > some.length / 2) fields += Math.min(1, variety(texts) * 3);
    // A picture and a title that lead to the same page are one link.
    if (links.length > some.length / 2 && !addresses.has(links[0])) fields += 0.5 * Math.min(1, variety(links) * 3);
    addresses.add(links[0]);
    if (texts.filter((text) => text.length < 30 && PRICE.test(text)).length > some.length / 2) found.add('price');
    if (tag === 'time' || /^h\d$/.test(tag)) found.add(tag[0]);
  }
  for (const kind of found) bonus *= kind === 'price' ? 1.5 : 1.15;

  // A menu is links and nothing else.
  const linkShare = mean(some, ({ linkText, text }) => linkText / text);
  if (linkShare > 0.9 && fields < 2.5 && group.tail === 0) bonus *= 0.5;
  // The paragraphs of an article, and the cells of a row, are parts of something else.
  if (/^(?:p|td|span)$/.test(some[0].tag) && group.tail === 0) bonus *= 0.5;
  const richness = Math.min(fields, 7) ** 1.1;
  return { ...group, fields, score: bulk(group) * richness * adherence ** 2 * templateShare ** 0.5 * bonus };
}

/** The members of `inner` that lie in a record of `outer`, each with that record's member. */
export function nestedIn(outer: Group, inner: Group): [outer: Block, inner: Block][] {
  const pairs: [Block, Block][] = [];
  let at = 0;
  for (const member of inner.members) {
    while (at + 1 < outer.members.length && outer.members[at + 1].index <= member.index) at++;
    const holder = outer.members[at];
    if (partsOf(holder, outer.tail).some((part) => contains(part, member))) pairs.push([holder, member]);
  }
  return pairs;
}

/** Whether a group's members are only boxes around another's: categories of topics, or rows of a grid. */
function wraps(outer: ScoredGroup, inner: ScoredGroup): boolean {
  if (inner.members.length < outer.members.length * 1.8 || inner.fields < 2 || inner.score < outer.score * 0.4)
    return false;
  const pairs = nestedIn(outer, inner).filter(([holder, member]) => holder !== member);
  const innerText = pairs.length * mean(pairs, ([, member]) => textOf(member, inner.tail));
  const outerText = outer.members.length * mean(outer.members, (member) => textOf(member, outer.tail));
  return pairs.length >= outer.members.length * 1.8 && innerText > outerText * 0.7;
}

const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;

/** Groups by how much they look like a page's main list, best first. */
export function rankGroups(groups: Group[]): ScoredGroup[] {
  const likely = groups.map((group) => ({ group, score: bulk(group) })).sort(byScore);
  const examined = likely.slice(0, MAX_SCORED).map(({ group }) => examine(group));
  const best = examined
    .filter(({ score }) => score > 0)
    .sort(byScore)
    .slice(0, 60);
  return best
    .map((group) => (best.some((inner) => wraps(group, inner)) ? { ...group, score: group.score * 0.3 } : group))
    .sort(byScore);
}
