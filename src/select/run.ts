import type { Node } from '../dom/node.js';

/** A compiled part of a selector. It is only ever given elements. */
export type Test = (element: Node, run: Run) => boolean;

/** Sorts an element into a group for counting among its siblings, or into none. */
export type Classifier = (element: Node, run: Run) => string | null;

/** What a classifier said of the children of an element that a stream has already freed. */
export interface PassedSiblings {
  last: string | null;
  counts: Map<string, number>;
}

/** What tests need to know of a tree that is cut off behind and unfinished ahead. */
export interface StreamContext {
  isGrowing(node: Node): boolean;
  mayGainElements(parent: Node): boolean;
  /** Whether a test may look ahead to this element: false while it can still be moved or changed from outside. */
  allowsLookAt(element: Node): boolean;
  passedSiblings(element: Node, classifier: Classifier): PassedSiblings | undefined;
  /** What a test that looks at descendants gave before they were freed. */
  pinnedResult(element: Node, test: Test): boolean;
  /** `test` failed on an element that may still gain attributes. Says whether to wait for them. */
  shouldAwaitAttributes(element: Node, test: Test, isNeeded: boolean): boolean;
}

/** A walk that takes more steps than this for one element starts to remember its answers. */
const STEPS_WITHOUT_MEMORY = 96;

/** The state of one query. */
export class Run {
  /** The element that `:scope` stands for. Null means the root. */
  readonly scope: Node | null;
  /** Whether the scope's ancestors and earlier siblings are hidden. */
  readonly isIsolated: boolean;
  readonly stream: StreamContext | null;
  /** A test needed something that has not arrived yet, so its result must be thrown away. */
  undecided = false;
  /** Steps taken for the element that is being tested. */
  steps = 0;
  #memos: Map<object, Map<Node, unknown>> | null = null;

  constructor(scope: Node | null, isIsolated: boolean, stream: StreamContext | null) {
    this.scope = scope;
    this.isIsolated = isIsolated;
    this.stream = stream;
  }

  /** Counts a step, and says whether it is time to use a memo. Short walks are faster without one. */
  isLongWalk(): boolean {
    return ++this.steps > STEPS_WITHOUT_MEMORY;
  }

  memo<Value>(owner: object): Map<Node, Value> | undefined {
    return this.#memos === null ? undefined : (this.#memos.get(owner) as Map<Node, Value> | undefined);
  }

  startMemo<Value>(owner: object): Map<Node, Value> {
    this.#memos ??= new Map();
    if (!this.#memos.has(owner)) this.#memos.set(owner, new Map());
    return this.#memos.get(owner) as Map<Node, Value>;
  }

  /** Forgets what was worked out, because the tree has changed. */
  reset(): void {
    this.undecided = false;
    this.#memos = null;
  }
}

export function allOf(tests: Test[]): Test {
  const [first, second] = tests;
  if (tests.length <= 1) return first ?? (() => true);
  if (tests.length === 2) return (element, run) => first(element, run) && second(element, run);
  return (element, run) => {
    for (const test of tests) if (!test(element, run)) return false;
    return true;
  };
}

export function anyOf(tests: Test[]): Test {
  if (tests.length === 1) return tests[0];
  return (element, run) => {
    for (const test of tests) if (test(element, run)) return true;
    return false;
  };
}
