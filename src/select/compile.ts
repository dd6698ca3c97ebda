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
  /** Set when it looks at the element's descendants. */
  looksDown: boolean;
  /** Set when it looks at the element's siblings. */
  looksAside: boolean;
}

export function newSite(plan: StreamPlan, isSubject: boolean): Site {
  return { plan, isSubject, looksDown: false, looksAside: false };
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
  for (const [index, { combinator, tokens }] of steps.entries()) {
    const isLast = index === steps.length - 1;
    const own = isLast ? site : newSite(site.plan, false);
    const relation = combinator && relationTo(left, combinator, site.plan);
    const test = compileCompound(tokens, own, relation, [combinator, steps[index + 1]?.combinator]);
    left = isLast ? test : outlivingChildren(test, own);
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
        const { combinator, tokens: compound } = steps[index];
        const test = compileCompound(compound, newSite(site.plan, false), right, [
          combinator,
          steps[index + 1]?.combinator,
        ]);
        right = reachOf(test, combinator ?? 'descendant');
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

function compileCompound(tokens: Token[], site: Site, relation: Test | null, around: (Combinator | null)[]): Test {
  const names: Test[] = [];
  const attributes: Test[] = [];
  const pseudos: Test[] = [];
  const lookaheads: Test[] = [];
  let looksAside = around.some(isSiblingCombinator);
  for (const token of tokens) {
    if ('namespace' in token) checkNamespace(token.namespace, 'name' in token ? token.name : '*');
    if (token.type === 'tag') names.push(nameTest(token.name));
    if ((token.type === 'tag' || token.type === 'universal') && token.namespace === '') {
      names.push((element) => element.namespace === 'xml');
    } else if (token.type === 'attribute') {
      if (token.action === 'not') throw new SyntaxProblem('"!=" is not CSS. Write :not([name=value])');
      attributes.push(attributeTest(token));
    } else if (token.type === 'pseudo-element') {
      names.push(pseudoElementTest(token.name));
    } else if (token.type === 'pseudo') {
      const own = newSite(site.plan, site.isSubject);
      const test = pseudoClassTest(token, own);
      (own.looksDown || own.looksAside ? lookaheads : pseudos).push(test);
      site.looksDown ||= own.looksDown;
      looksAside ||= own.looksAside;
    }
  }
  site.looksAside ||= looksAside;
  site.plan.compounds.push(describe(allOf([...names, ...attributes]), site, looksAside, around));
  const ownTests =
    attributes.length === 0 ? [] : [mindingLateAttributes(allOf(attributes), !site.isSubject || names.length > 0)];
  return allOf([...names, ...ownTests, ...pseudos, ...(relation ? [relation] : []), ...lookaheads]);
}

function describe(
  couldMatch: Test,
  { isSubject }: Site,
  isPositional: boolean,
  around: (Combinator | null)[],
): Compound {
  return { couldMatch, isSubject, isPositional, isParentOrChild: around.includes('child') };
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
