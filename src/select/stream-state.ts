// What selectors are told about a tree of which only a window exists.
import { Flag } from '../dom/flags.js';
import type { Node } from '../dom/node.js';
import type { GrowingTree } from '../html/growing-tree.js';
import { type Classifier, type PassedSiblings, Run, type StreamContext, type Test } from './run.js';

/** What is kept of the freed children of an element that the cursor is in. */
interface Frame {
  passed: Map<Classifier, PassedSiblings> | null;
  pinned: Test[];
}

export class StreamState implements StreamContext {
  readonly run: Run = new Run(null, false, this);
  /** Attribute tests that failed on `html` or `body`, and on which answers may rest. */
  readonly assumptions = new Map<Node, Set<Test>>();
  /** Open elements past their hold that a test has looked ahead to. */
  readonly lookedAt = new WeakSet<Node>();
  /** Whether an element that could match has been made. Until then, waiting delays nothing. */
  hasCandidate = false;
  /** Holds on elements made before this kilobyte of the source have been let go. */
  releasedBefore = 0;
  readonly #tree: GrowingTree;
  readonly #frames = new Map<Node, Frame>();

  constructor(tree: GrowingTree) {
    this.#tree = tree;
  }

  isGrowing(node: Node): boolean {
    return this.#tree.isGrowing(node);
  }

  mayGainElements(parent: Node): boolean {
    return this.#tree.mayGainElements(parent);
  }

  /** Whether a hold on this element would still be in force. */
  isWithinHold(element: Node): boolean {
    return element.born >= this.releasedBefore;
  }

  /** Whether the element may still be moved or changed from outside. */
  isHeld(element: Node): boolean {
    const mayMove = element.depth > 0 && this.isWithinHold(element) && this.#tree.mayMove(element);
    return mayMove || this.#tree.mayBeRefilled(element);
  }

  allowsLookAt(element: Node): boolean {
    if (element.depth > 0 && !this.isWithinHold(element)) this.lookedAt.add(element);
    return !this.isHeld(element);
  }

  shouldAwaitAttributes(element: Node, test: Test, isNeeded: boolean): boolean {
    const tree = this.#tree;
    const isWorthIt = isNeeded || tree.writesOuterTags || !this.hasCandidate;
    if (isWorthIt && this.isWithinHold(element) && tree.awaitsStartTag(element)) return true;
    const tests = this.assumptions.get(element) ?? new Set();
    this.assumptions.set(element, tests.add(test));
    return false;
  }

  passedSiblings(element: Node, classifier: Classifier): PassedSiblings | undefined {
    const parent = element.parent as Node;
    return parent.flags & Flag.Entered ? this.#frames.get(parent)?.passed?.get(classifier) : undefined;
  }

  pinnedResult(element: Node, test: Test): boolean {
    return this.#frames.get(element)?.pinned.includes(test) ?? false;
  }

  /** `pinned` has the pins that the element passes. */
  enter(element: Node, pinned: Test[]): void {
    element.flags |= Flag.Entered;
    if (pinned.length > 0) this.#frames.set(element, { passed: null, pinned });
  }

  leave(element: Node): void {
    this.#frames.delete(element);
  }

  /** Notes the group that a classifier gave to a child of `parent` that is about to be freed. */
  pass(parent: Node, classifier: Classifier, group: string | null): void {
    if (!this.#frames.has(parent)) this.#frames.set(parent, { passed: null, pinned: [] });
    const frame = this.#frames.get(parent) as Frame;
    frame.passed ??= new Map();
    if (!frame.passed.has(classifier)) frame.passed.set(classifier, { last: null, counts: new Map() });
    const passed = frame.passed.get(classifier) as PassedSiblings;
    passed.last = group;
    if (group !== null) passed.counts.set(group, (passed.counts.get(group) ?? 0) + 1);
  }

  /** The children of `from`, the freed ones too, now belong to `to`. */
  movePassedChildren(from: Node, to: Node): void {
    const frame = this.#frames.get(from);
    if (frame === undefined) return;
    this.#frames.set(to, { passed: frame.passed, pinned: [] });
    frame.passed = null;
  }
}
