import type { Node } from '../dom/node.js';
import { Tag } from '../dom/tags.js';
import { nextInTree } from '../dom/walk.js';
import { InvalidSelector } from '../errors.js';
import { compileComplex, isSiblingCombinator, newSite } from './compile.js';
import { StreamPlan } from './plan.js';
import { anyOf, Run, type Test } from './run.js';
import { parseSelectorList, type Step, SyntaxProblem, splitSteps } from './syntax.js';

/** A compiled CSS selector. It holds no state, so one serves any number of pages. */
export class Selector {
  readonly text: string;
  /** How many of the scope's following siblings it can reach: 1 for `+ dd`, and Infinity for `~ p`. */
  readonly siblings: number;
  /** Whether it starts with a combinator, which only `findIn` and `findAllIn` allow. */
  readonly isRelative: boolean;
  /** @internal */
  readonly test: Test;
  /** @internal */
  readonly plan: StreamPlan = new StreamPlan();
  readonly #testOfSiblings: Test;

  /** @internal */
  constructor(text: string) {
    const list = parseSelectorList(text).map(splitSteps);
    const tests = list.map((steps) => compileComplex(steps, newSite(this.plan, true)));
    const reaches = list.map(siblingsReached);
    this.text = text;
    this.siblings = reaches.reduce((most, reach) => Math.max(most, reach));
    this.isRelative = list.some((steps) => steps[0].combinator !== null);
    this.test = anyOf(tests);
    this.#testOfSiblings = anyOf(tests.filter((_, index) => reaches[index] > 0));
  }

  /** Whether `node` is an element that matches. */
  matches(node: Node): boolean {
    return node.isElement && this.test(node, new Run(node, false, null));
  }

  /** The first match inside or beside `scope`, seen as if it had no ancestors. */
  findIn(scope: Node): Node | null {
    return this.#searchIsolated(scope, null);
  }

  /** Every match inside or beside `scope`, seen as if it had no ancestors. */
  findAllIn(scope: Node): Node[] {
    const matches: Node[] = [];
    this.#searchIsolated(scope, matches);
    return matches;
  }

  #searchIsolated(scope: Node, matches: Node[] | null): Node | null {
    const run = new Run(scope.type.id === Tag.Document ? null : scope, true, null);
    let found = search(scope.firstChild, scope, this.test, run, matches);
    let remaining = this.siblings;
    for (let sibling = scope.nextSibling; !found && remaining > 0 && sibling !== null; sibling = sibling.nextSibling) {
      if (!sibling.isElement) continue;
      found = search(sibling, sibling, this.#testOfSiblings, run, matches);
      remaining--;
    }
    return found;
  }
}

/** Tests the elements from `first` to the end of `root`. It adds every match to `matches`, or else gives the first. */
export function search(first: Node | null, root: Node, test: Test, run: Run, matches: Node[] | null): Node | null {
  for (let node = first; node !== null; node = nextInTree(node, root)) {
    if (!node.isElement) continue;
    run.steps = 0;
    if (!test(node, run)) continue;
    if (matches === null) return node;
    matches.push(node);
  }
  return null;
}

function siblingsReached(steps: Step[]): number {
  const startsAtScope = steps[0].tokens.some((token) => token.type === 'pseudo' && token.name === 'scope');
  let reach = 0;
  for (const { combinator } of steps.slice(startsAtScope ? 1 : 0)) {
    if (!isSiblingCombinator(combinator)) break;
    reach += combinator === 'adjacent' ? 1 : Infinity;
  }
  return reach;
}

const MOST_REMEMBERED = 512;
const remembered = new Map<string, Selector>();

/** Compiles a CSS selector, or throws `InvalidSelector` saying what is wrong with it. */
export function compileSelector(text: string): Selector {
  let selector = remembered.get(text);
  if (selector !== undefined) return selector;
  if (typeof text !== 'string') throw new InvalidSelector(String(text), 'it must be a string');
  try {
    selector = new Selector(text);
  } catch (error) {
    throw error instanceof SyntaxProblem ? new InvalidSelector(text, error.message) : error;
  }
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(text, selector);
  return selector;
}

/** Like `compileSelector`, where there is no element for a leading combinator to start from. */
export function compileAbsolute(text: string): Selector {
  const selector = compileSelector(text);
  if (selector.isRelative) throw new InvalidSelector(text, 'it starts with a combinator. Put ":scope" before that');
  return selector;
}
