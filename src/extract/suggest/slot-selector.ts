import { compileSelector } from '../../select/selector.js';
import { siblingOf } from './groups.js';
import { tagSelector } from './marks.js';
import { ownOptions } from './record-selector.js';
import { blocksOf, type Slot } from './slots.js';
import { type Block, mean } from './survey.js';

interface Option {
  selector: string;
  cost: number;
}

const MAX_TRIED = 150;

function stepOptions(slot: Slot): Option[] {
  const blocks = blocksOf(slot);
  const { node, tag } = blocks[0];
  const options = ownOptions(blocks);
  const siblings = node.parent?.children.filter((sibling) => sibling.isElement) ?? [];
  if (/^t[dh]$/.test(tag))
    return [...options, { selector: `${tag}:nth-child(${siblings.indexOf(node) + 1})`, cost: 2.5 }];
  const place = siblings.filter((sibling) => sibling.tag === tag).indexOf(node) + 1;
  const name = tagSelector(node);
  return [
    ...options,
    { selector: `${name}:nth-of-type(${place})`, cost: 4.5 },
    { selector: `${name}:last-of-type`, cost: 5 },
  ];
}

/** The way from a record's element to the sibling that a slot is in: `+ tr`. */
function siblingPath(slot: Slot): string {
  const [record] = slot.blocks.keys();
  const target = siblingOf(record, slot.distance)?.node;
  let path = '';
  for (let node = record.node; target && node !== target && node.nextSibling; ) {
    node = node.nextSibling;
    if (node.isElement) path += `+ ${tagSelector(node)} `;
  }
  return path;
}

/** Selectors for a slot: by itself, below one ancestor, and by the whole way down. */
function optionsFor(slot: Slot): Option[] {
  const own = stepOptions(slot);
  // A bare tag may be unique in these records by luck.
  const options = own.map(({ selector, cost }) => ({
    selector,
    cost: /^(?:a|span|div|p)$/.test(selector) ? cost + 1.5 : cost,
  }));
  let way = own;
  let distance = 0;
  for (let outer = slot.parent; outer?.parent; outer = outer.parent) {
    const steps = stepOptions(outer);
    const join = (inner: Option[], combinator: string, extra: number): Option[] =>
      steps.flatMap((step) =>
        inner.map(({ selector, cost }) => ({
          selector: step.selector + combinator + selector,
          cost: step.cost + cost + extra,
        })),
      );
    options.push(...join(own, ' ', distance++ * 0.1));
    // The way is kept narrow: its cheapest forms, and the one that goes by place at every step.
    const longer = join(way, ' > ', 0.2);
    const byPlace = longer.filter(({ selector }) => selector.split(' > ').every((step) => step.includes(':nth-')));
    way = [...longer.sort((a, b) => a.cost - b.cost).slice(0, distance === 1 ? 30 : 6), ...byPlace];
    options.push(...way);
  }
  const anchored = way.map(({ selector, cost }) => ({ selector: `> ${selector}`, cost: cost + 0.5 }));
  return [...options.sort((a, b) => a.cost - b.cost).slice(0, MAX_TRIED), ...anchored];
}

/** A short selector that finds a slot in each record and nothing where it is empty. `''` is the record's own element. */
export function slotSelector(slot: Slot, records: Block[], all: boolean): string | undefined {
  const prefix = siblingPath(slot);
  if (!slot.parent) return prefix.trim();
  let best: { selector: string; value: number } | undefined;
  for (const option of optionsFor(slot)) {
    const value = (fit: number): number => fit - option.cost * 0.015;
    if (best && best.value >= value(1)) continue;
    const selector = compileSelector(prefix + option.selector);
    const fit = mean(records, (record) => {
      const wanted = slot.blocks.get(record)?.node;
      if (!all) return Number((selector.findIn(record.node) ?? undefined) === wanted);
      const found = selector.findAllIn(record.node);
      return Number(found[0] === wanted && found.length <= 1 + (slot.repeats.get(record)?.length ?? 0));
    });
    if (fit >= 0.7 && !(best && best.value >= value(fit))) best = { selector: selector.text, value: value(fit) };
  }
  return best?.selector;
}
