// Selectors become closures that test an element from right to left, the cheapest test first.
import { Flag } from '../dom/flags.js';
import { firstChildOf, nearest, nextOf, parentOf, previousOf, someDescendant } from './axes.js';
import type { Compound, StreamPlan } from './plan.js';
import { isScope, pseudoClassTest, pseudoElementTest } from './pseudo-classes.js';
import { allOf, anyOf, type Classifier, type Test } from './run.js';
import { attributeTest, mindingLateAttributes, nameTest } from './simple-tests.js';
import { type Combinator, type Step, SyntaxProblem, splitSteps, type Token } from './syntax.js';

/** What a part of a selector is used for, and what it turns out to need. */
export interface Site {
  plan: StreamPlan;
  /** It tests the element that the whole selector finds, not one around it. */
  isSubject: boolean;
  /** The compound that it is a pseudo-class of. */
  host: Compound | null;
  /** Set when it looks at the element's descendants. */
  looksDown: boolean;
  /** Set when it looks at the element's siblings. */
  looksAside: boolean;
}

export function newSite(plan: StreamPlan, isSubject: boolean, host: Compound | null = null): Site {
  return { plan, isSubject, host, looksDown: false, looksAside: false };
}

/** A selector list inside `:is()` and the like. */
export function compileList(list: Token[][], site: Site): Test {
  return anyOf(
    list.map((tokens) => {
      const steps = splitSteps(tokens);
      if (steps[0].combinator !== null) throw new SyntaxProblem('only :has() can start with a combinator');
      return compileComplex(steps, site);
    }),
  );
}

/** A leading combinator is taken from `:scope`. */
export function compileComplex(steps: Step[], site: Site): Test {
  let left: Test = isScope;
  let previous: Compound | null = null;
  for (const [index, { combinator, tokens }] of steps.entries()) {
    const isLast = index === steps.length - 1;
    const own = isLast ? site : newSite(site.plan, false);
    const relation = combinator && relationTo(left, combinator, site.plan);
    const { test, compound } = compileCompound(tokens, own, relation, placeOf(steps, index, previous, false));
    left = isLast ? test : outlivingChildren(test, own);
    previous = compound;
  }
  return left;
}

/** The argument of `:has()`, which is matched from left to right, away from the element. */
export function compileRelative(list: Token[][], site: Site): Test {
  return anyOf(
    list.map((tokens) => {
      const steps = splitSteps(tokens);
      let right: Test | null = null;
      for (let index = steps.length - 1; index >= 0; index--) {
        const place = placeOf(steps, index, null, true);
        const { test } = compileCompound(steps[index].tokens, newSite(site.plan, false), right, place);
        right = reachOf(test, place.before ?? 'descendant');
      }
      if (isSiblingCombinator(steps[0].combinator)) site.looksAside = true;
      else site.looksDown = true;
      return right as Test;
    }),
  );
}

/** A stream frees an element's children while the element is still needed, so it decides such a test beforehand. */
export function outlivingChildren(test: Test, { plan, looksDown }: Site): Test {
  if (!looksDown) return test;
  plan.pins.push(test);
  return (element, run) =>
    run.stream !== null && element.flags & Flag.Entered ? run.stream.pinnedResult(element, test) : test(element, run);
}

export function isSiblingCombinator(combinator: Combinator | null | undefined): boolean {
  return combinator === 'adjacent' || combinator === 'sibling';
}

type Place = Pick<Compound, 'left' | 'before' | 'after' | 'isInsideHas'>;

function placeOf(steps: Step[], index: number, left: Compound | null, isInsideHas: boolean): Place {
  return { left, before: steps[index].combinator, after: steps[index + 1]?.combinator ?? null, isInsideHas };
}

function compileCompound(
  tokens: Token[],
  site: Site,
  relation: Test | null,
  place: Place,
): { test: Test; compound: Compound } {
  const { plan, isSubject, host } = site;
  const { names, attributes } = simpleTests(tokens);
  const isPositional = isSiblingCombinator(place.before) || isSiblingCombinator(place.after);
  const compound: Compound = { ...place, couldMatch: allOf([...names, ...attributes]), host, isSubject, isPositional };
  const cheap = [...names];
  const lookaheads: Test[] = [];
  if (attributes.length > 0) cheap.push(mindingLateAttributes(allOf(attributes), !isSubject || names.length > 0));
  for (const token of tokens) {
    if (token.type !== 'pseudo') continue;
    const own = newSite(plan, isSubject, compound);
    const test = pseudoClassTest(token, own);
    (own.looksDown || own.looksAside ? lookaheads : cheap).push(test);
    site.looksDown ||= own.looksDown;
    compound.isPositional ||= own.looksAside;
  }
  site.looksAside ||= compound.isPositional;
  plan.compounds.push(compound);
  return { test: allOf([...cheap, ...(relation ? [relation] : []), ...lookaheads]), compound };
}

function simpleTests(tokens: Token[]): { names: Test[]; attributes: Test[] } {
  const names: Test[] = [];
  const attributes: Test[] = [];
  for (const token of tokens) {
    if ('namespace' in token) checkNamespace(token.namespace, 'name' in token ? token.name : '*');
    if (token.type === 'tag') names.push(nameTest(token.name));
    if (token.type === 'pseudo-element') names.push(pseudoElementTest(token.name));
    if (token.type === 'attribute') attributes.push(attributeTest(token));
    else if ('namespace' in token && token.namespace === '') names.push((element) => element.namespace === 'xml');
  }
  return { names, attributes };
}

function checkNamespace(prefix: string | null, name: string): void {
  if (prefix === null || prefix === '*' || prefix === '') return;
  throw new SyntaxProblem(
    `namespace prefixes are not supported. For the XML name ${prefix}:${name}, write ${prefix}\\:${name}`,
  );
}

/** Whether an element stands in this relation to one that passes `left`. */
function relationTo(left: Test, combinator: Combinator, plan: StreamPlan): Test {
  if (combinator === 'descendant') {
    const ancestor = nearest(parentOf, left);
    return (element, run) => ancestor(element, run) !== null;
  }
  if (combinator === 'child') {
    return (element, run) => {
      const parent = parentOf(element, run);
      return parent !== null && left(parent, run);
    };
  }
  const classifier: Classifier = (element, run) => (left(element, run) ? '' : null);
  plan.classifiers.push(classifier);
  if (combinator === 'sibling') {
    const earlier = nearest(previousOf, left);
    return (element, run) =>
      run.stream?.passedSiblings(element, classifier)?.counts.has('') || earlier(element, run) !== null;
  }
  return (element, run) => {
    const previous = previousOf(element, run);
    return previous !== null ? left(previous, run) : run.stream?.passedSiblings(element, classifier)?.last === '';
  };
}

/** Whether this combinator leads from an element to one that passes `right`. */
function reachOf(right: Test, combinator: Combinator): Test {
  if (combinator === 'descendant') return someDescendant(right);
  const later = nearest(nextOf, right);
  if (combinator === 'sibling') return (element, run) => later(element, run) !== null;
  const first = combinator === 'child' ? firstChildOf : nextOf;
  return (element, run) => {
    const reached = first(element, run);
    return reached !== null && (right(reached, run) || (combinator === 'child' && later(reached, run) !== null));
  };
}
