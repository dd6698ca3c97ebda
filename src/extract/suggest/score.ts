import { namesResource } from '../image-sources.js';
import { type Group, partsOf } from './groups.js';
import { MONEY } from './guess-type.js';
import { sharedMarks } from './record-selector.js';
import { likeness, shapeOf } from './shape.js';
import { addTo, type Block, contains, mean, sample } from './survey.js';
import { IMAGE_ATTRIBUTES } from './values.js';

export interface ScoredGroup extends Group {
  score: number;
  /** Whether its members have several parts that change, and are built alike: enough to be records on their own. */
  complete: boolean;
  fields: number;
}

const SAMPLE_SIZE = 24;
const MAX_SCORED = 400;
const PARTS = /^(?:p|td|span)$/;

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
  const names = tag === 'a' ? ['href'] : tag === 'img' ? IMAGE_ATTRIBUTES : [];
  const address = names.map((name) => node.getAttribute(name)).find(namesResource);
  return [ownText, address ?? ''];
}

/** The share of distinct values, from 0 when all are the same to 1 when none are. */
const variety = (values: string[]): number => (new Set(values).size - 1) / Math.max(values.length - 1, 1);

interface Template {
  /** The parts that most records have, each with its blocks. */
  parts: Block[][];
  /** From 0 to 1: how closely the records keep to it. */
  regularity: number;
}

function templateOf(records: Block[], tail: number): Template {
  const slots = new Map<number, Block[]>();
  let size = 0;
  for (const record of records) {
    partsOf(record, tail).forEach((part, distance) => {
      for (const [key, block] of shapeOf(part)) addTo(slots, key + distance, block);
      size += shapeOf(part).size;
    });
  }
  const parts = [...slots.values()].filter((blocks) => blocks.length > records.length / 2);
  const presence = mean(parts, (blocks) => blocks.length / records.length);
  // A part that is missing tells more than an extra one, which may be a badge or an author's markup.
  return { parts, regularity: presence ** 2 * Math.sqrt((presence * parts.length * records.length) / size) };
}

/** About how many values change from record to record. An address counts as half. */
function countFields(parts: Block[][], count: number): number {
  let fields = 0;
  const addresses = new Set<string>();
  for (const blocks of parts) {
    const contents = blocks.map(contentsOf);
    const [texts, links] = [0, 1].map((kind) => contents.map((content) => content[kind]).filter(Boolean));
    if (texts.length > count / 2) fields += Math.min(1, variety(texts) * 3);
    // A picture and a title that lead to the same page are one link.
    if (links.length > count / 2 && !addresses.has(links[0])) fields += 0.5 * Math.min(1, variety(links) * 3);
    addresses.add(links[0]);
  }
  return fields;
}

function holdsItsLike(member: Block): boolean {
  const inside = [...shapeOf(member).values()].slice(1);
  return member.name !== '' && inside.some(({ tag, name }) => tag === member.tag && name === member.name);
}

function examine(group: Group): ScoredGroup {
  const { members, tail } = group;
  const some = sample(members, SAMPLE_SIZE);
  const { parts, regularity } = templateOf(some, tail);
  const fields = countFields(parts, some.length);
  const has = (test: (block: Block) => boolean): boolean =>
    parts.some((blocks) => mean(blocks, (block) => Number(test(block))) > 0.5);
  const priced = has(({ ownText }) => ownText.length < 30 && MONEY.test(ownText));
  const complete = fields >= 2.5 && regularity > (some[0].tag === 'td' ? 0.9 : 0.6);

  const menuShare = mean(
    some,
    (member) => (mean(partsOf(member, tail), (part) => part.menuText) * (tail + 1)) / textOf(member, tail),
  );
  const nesting = mean(some, (member) => Number(holdsItsLike(member)));
  const factors = [
    bulk(group) * Math.min(fields, 7) ** 1.1 * regularity,
    priced ? 2.2 : 1,
    has(({ tag }) => tag === 'time') ? 1.15 : 1,
    has(({ tag }) => /^h\d$/.test(tag)) ? 1.15 : 1,
    // A menu is short links and little else.
    priced ? 1 : Math.min(1, 0.1 + 2.25 * (1 - menuShare)),
    // The paragraphs of an article, and the cells of a row, are parts of something else.
    PARTS.test(some[0].tag) && tail === 0 && !complete ? 0.5 : 1,
    // A definition belongs to its term.
    some[0].tag === 'dd' ? 0.5 : 1,
    // Of replies inside replies, the part that holds only one is the better record.
    nesting > 0.15 ? 0.4 : 1,
    // Of a record and the box around it, the one with a name gives the better selector.
    sharedMarks(some).some(({ word }) => word) ? 1.1 : 1,
  ];
  return { ...group, complete, fields, score: factors.reduce((product, factor) => product * factor) };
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
  if (inner.fields < 1.5 || inner.members.length < outer.members.length * 1.8) return false;
  const pairs = nestedIn(outer, inner).filter(([holder, member]) => holder !== member);
  const perBox = pairs.length / outer.members.length;
  const share =
    (perBox * mean(pairs, ([, member]) => textOf(member, inner.tail))) /
    mean(outer.members, (member) => textOf(member, outer.tail));
  if (inner.complete) return perBox >= 1.8 && share > (perBox >= 3 ? 0.5 : 0.7);
  // Thin items may be a record's own details, unless the box has next to nothing else.
  return perBox >= 4 && share > 0.85 && !PARTS.test(inner.members[0].tag);
}

/** Whether a group is only a more uniform part of a list: every other row, or the products that have a rating. */
function isPartOf(part: ScoredGroup, whole: ScoredGroup): boolean {
  if (whole.members.length <= part.members.length || whole.score < part.score * 0.3 || part.tail > whole.tail)
    return false;
  const members = new Set(part.members);
  const others = whole.members.filter((member) => !members.has(member));
  if (others.length + members.size > whole.members.length) return false;
  const resemblance = mean(sample(others, 8), (other) =>
    mean(sample(part.members, 3), (member) => likeness(member, other)),
  );
  const shareName = sharedMarks(whole.members, 1).some(({ word }) => word);
  return resemblance > (shareName ? 0.5 : 0.75);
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
    .map((group) =>
      best.some((other) => wraps(group, other) || isPartOf(group, other))
        ? { ...group, score: group.score * 0.15 }
        : group,
    )
    .sort(byScore);
}
