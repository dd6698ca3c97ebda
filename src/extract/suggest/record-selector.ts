import type { Node } from '../../dom/node.js';
import { compileSelector } from '../../select/selector.js';
import { type Mark, tagSelector } from './marks.js';
import { shapeOf } from './shape.js';
import { addTo, type Block, sample } from './survey.js';

type Option = Pick<Mark, 'selector' | 'cost'>;

const MAX_ANCESTORS = 8;
const MAX_TRIED = 400;

/** The marks that nearly all of some blocks have, best first. */
export function sharedMarks(blocks: readonly Block[], share = 0.9): Mark[] {
  const counts = new Map<string, Mark[]>();
  for (const block of blocks) for (const mark of block.marks) addTo(counts, mark.selector, mark);
  const shared = [...counts.values()].filter((marks) => marks.length >= blocks.length * share);
  return shared.map(([mark]) => mark).sort((a, b) => a.cost - b.cost);
}

/** Ways to describe some blocks by what they are themselves. */
export function ownOptions(blocks: readonly Block[]): Option[] {
  const tag = tagSelector(blocks[0].node);
  const marks = sharedMarks(blocks).slice(0, 4);
  const options: Option[] = [...marks];
  if (blocks.some((block) => block.tag !== blocks[0].tag)) return options;
  for (const { selector, cost } of marks.slice(0, 2))
    if (/^[.[]/.test(selector)) options.push({ selector: tag + selector, cost: cost + 0.3 });
  return [...options, { selector: tag, cost: /^(?:h\d|time|img|article|dd)$/.test(tag) ? 1.2 : 2.2 }];
}

/** Ways to say where the members are, each ending in its combinator. */
function anchorOptions(members: Block[]): Option[] {
  const options: Option[] = [{ selector: '', cost: 0 }];
  let level = members;
  let steps = '';
  for (let distance = 1; distance <= MAX_ANCESTORS; distance++) {
    level = [...new Set(level.flatMap(({ parent }) => parent ?? []))];
    // A stream may learn the classes of the body late.
    if (level.length === 0 || level.some(({ tag, parent }) => tag === 'body' || !parent)) break;
    const tag = tagSelector(level[0].node);
    const own = ownOptions(level);
    const [only] = level;
    if (level.length === 1 && distance <= 3) {
      const place = (only.node.parent?.children.filter((node) => node.tag === only.tag).indexOf(only.node) ?? 0) + 1;
      own.push({ selector: `${tag}:nth-of-type(${place})`, cost: 8 });
    }
    for (const { selector, cost } of own) {
      if (distance > 1) options.push({ selector: `${selector} `, cost: cost + distance * 0.1 });
      if (distance <= 4) options.push({ selector: `${selector} > ${steps}`, cost: cost + distance * 0.4 - 0.4 });
    }
    steps = `${tag} > ${steps}`;
  }
  return options;
}

/** Tests that keep the members and may drop the other matches: what every member holds, or what none of them is. */
function filterOptions(members: Block[], others: Block[]): Option[] {
  const options: Option[] = [];
  const slots = new Map<number, Block[]>();
  for (const member of members)
    for (const [key, block] of shapeOf(member)) if (block !== member) addTo(slots, key, block);
  for (const blocks of slots.values()) {
    if (blocks.length < members.length) continue;
    const [{ tag, position, parent }] = blocks;
    for (const { selector, cost } of ownOptions(blocks))
      options.push({ selector: `:has(${selector})`, cost: cost + 2 });
    if (tag === 'td' && parent === members[0])
      options.push({ selector: `:has(> td:nth-child(${position + 1}))`, cost: 4.5 });
  }
  const own = new Set(members.flatMap(({ marks }) => marks.map(({ selector }) => selector)));
  for (const { selector, cost } of sharedMarks(others, 0.3))
    if (!own.has(selector)) options.push({ selector: `:not(${selector})`, cost: cost + 2 });
  options.push({ selector: ':not(:first-child)', cost: 7 });
  return [...new Map(options.map((option) => [option.selector, option])).values()]
    .sort((a, b) => a.cost - b.cost)
    .slice(0, 30);
}

interface Trial extends Option {
  matches: Node[];
  /** From 0 to 1: how well the matches agree with the members. */
  fit: number;
}

/** A short selector for a group's members, or undefined if none comes close. */
export function recordSelector(root: Node, members: Block[], blockOf: Map<Node, Block>): string | undefined {
  const wanted = new Set(members.map(({ node }) => node));
  const trials: Trial[] = [];
  const attempt = (selector: string, cost: number, among?: Node[]): Trial => {
    const compiled = compileSelector(selector);
    const matches = among ? among.filter((node) => compiled.matches(node)) : compiled.findAllIn(root);
    const hits = matches.filter((node) => wanted.has(node)).length;
    const trial = { selector, cost, matches, fit: (2 * hits) / (matches.length + wanted.size) };
    trials.push(trial);
    return trial;
  };
  // One wrong record in twenty weighs as much as a clumsy selector.
  const best = (): Trial[] => trials.sort((a, b) => b.fit - a.fit - (b.cost - a.cost) * 0.002);

  const own = ownOptions(members).map((option) => {
    // What is merely unique on this page may match something else on the next, unless it is tied to its place.
    const { matches } = attempt(option.selector, option.cost < 2 ? option.cost : option.cost + 3);
    const strays = sample(
      matches.filter((node) => !wanted.has(node)),
      24,
    );
    return { ...option, matches, strays, fewestKept: strays.length };
  });
  const anchors = anchorOptions(members).slice(1);
  const anchored = own.flatMap((option) =>
    anchors.map((anchor) => ({ option, anchor, cost: option.cost + anchor.cost })),
  );
  for (const { option, anchor, cost } of anchored.sort((a, b) => a.cost - b.cost).slice(0, MAX_TRIED)) {
    if (trials.some((trial) => trial.fit === 1 && trial.cost <= cost)) break;
    const selector = compileSelector(anchor.selector + option.selector);
    // Running a selector on every match is most of the work. A few strays show whether it can gain anything.
    const kept = option.strays.filter((node) => selector.matches(node)).length;
    if (kept > option.fewestKept) continue;
    // Of those that let strays through, the cheapest will do.
    option.fewestKept = Math.max(kept - 1, 0);
    attempt(selector.text, cost, option.matches);
  }
  if (best()[0].fit < 1) {
    for (const base of new Set([...trials.slice(0, 3), ...own])) {
      const others = base.matches.flatMap((node) => (wanted.has(node) ? [] : (blockOf.get(node) ?? [])));
      for (const { selector, cost } of filterOptions(sample(members, 24), others))
        attempt(base.selector + selector, base.cost + cost, base.matches);
    }
  }
  const [winner] = best();
  return winner.fit >= 0.6 ? winner.selector : undefined;
}
