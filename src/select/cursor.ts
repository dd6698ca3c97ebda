// Follows the tree builder in document order: it tests what can no longer change, hands on the matches, and frees it.
import { compactNode } from '../dom/compact.js';
import { unlink } from '../dom/edit.js';
import { Flag } from '../dom/flags.js';
import type { Node } from '../dom/node.js';
import { Tag } from '../dom/tags.js';
import { countNodes, nextInTree } from '../dom/walk.js';
import type { GrowingTree } from '../html/growing-tree.js';
import { nextOf } from './axes.js';
import type { Classifier, Run, Test } from './run.js';
import type { Selector } from './selector.js';
import type { StreamState } from './stream-state.js';

/** One selector to follow through a document. */
export interface Query {
  selector: Selector;
  /** How many following element siblings must be complete too before a match is handed on. */
  siblings?: number;
  /**
   * Gets each match in document order. The node is whole and still has its ancestors, but only during the call.
   * Returning false ends the query.
   */
  onMatch(node: Node): unknown;
}

/** Below this many kept nodes, trying an undecided test again costs too little to put off. */
const FEW_NODES = 512;

export class Cursor {
  /** The queries that have not ended. */
  queries: Query[];
  /** The element that the cursor cannot pass yet. */
  parkedAt: Node | null = null;
  matchCount = 0;

  readonly #tree: GrowingTree;
  readonly #state: StreamState;
  readonly #run: Run;
  #classifiers: Classifier[] = [];
  #pins: Test[] = [];
  #needsWholeSelects = false;
  /** The innermost node that has been entered. Its first child is the next to look at. */
  #container: Node;
  #retryAtByte = 0;
  #forgetAtByte = 0;
  #wasGrowing = false;

  constructor(tree: GrowingTree, state: StreamState, queries: Query[]) {
    this.#tree = tree;
    this.#state = state;
    this.#run = state.run;
    this.#container = tree.document;
    this.queries = queries;
    state.enter(tree.document, []);
    this.#follow(queries);
  }

  /** Finds its place again from the root, after nodes have moved. */
  restart(): void {
    this.#container = this.#tree.document;
    this.parkedAt = null;
    this.#run.reset();
  }

  advance(isUrgent: boolean): void {
    const tree = this.#tree;
    const { parkedAt } = this;
    const isAsBefore = parkedAt !== null && tree.isGrowing(parkedAt) === this.#wasGrowing;
    if (isAsBefore && !isUrgent && tree.bytesRead < this.#retryAtByte) return;
    // What a run remembers stays true, but keeps freed nodes alive. It lasts about as long as it would take to relearn.
    if (this.#run.undecided || tree.bytesRead >= this.#forgetAtByte) {
      this.#run.reset();
      this.#forgetAtByte = tree.bytesRead + 4 * tree.nodeCount;
    }
    this.parkedAt = this.#goOn();
    this.#wasGrowing = this.parkedAt !== null && tree.isGrowing(this.parkedAt);
    // A new try can walk all that is kept. Spacing the tries by its size keeps their total linear.
    this.#retryAtByte = this.#run.undecided && tree.nodeCount > FEW_NODES ? tree.bytesRead + (tree.nodeCount >> 1) : 0;
  }

  /** Gives the element that it has to wait at, if any. */
  #goOn(): Node | null {
    const tree = this.#tree;
    for (;;) {
      const container = this.#container;
      const node = container.first;
      if (node === null) {
        if (container === tree.document || tree.isGrowing(container)) return null;
        const parent = container.parent as Node;
        const groups = this.#classify(container);
        if (groups === null) return container;
        this.#state.leave(container);
        this.#free(container, 1, groups);
        this.#container = parent;
      } else if (!node.isElement) {
        unlink(node);
        tree.nodeCount--;
      } else if (node.flags & Flag.Entered) {
        this.#container = node;
      } else if (this.#state.isHeld(node) || !(tree.isGrowing(node) ? this.#enter(node) : this.#consume(node))) {
        return node;
      }
    }
  }

  /** Goes into an element that is still open, unless it has to be whole first. */
  #enter(element: Node): boolean {
    const run = this.#run;
    const { id } = element.type;
    if (id === Tag.Select && this.#needsWholeSelects) return false;
    run.steps = 0;
    if (this.queries.some(({ selector }) => selector.test(element, run)) || run.undecided) return false;
    const pinned = this.#pins.filter((test) => test(element, run));
    if (run.undecided || (id === Tag.Template && !this.#tree.dropContents(element))) return false;
    this.#state.enter(element, pinned);
    compactNode(element);
    this.#container = element;
    return true;
  }

  /** Tests a finished subtree, hands on its matches and frees it: all of that, or nothing. */
  #consume(root: Node): boolean {
    const run = this.#run;
    const { queries } = this;
    const matches: (Query | Node)[] = [];
    let count = 0;
    for (let node: Node | null = root; node !== null; node = nextInTree(node, root)) {
      count++;
      if (!node.isElement) continue;
      if (node.type.id === Tag.Template) count += countNodes(node.content as Node);
      for (let i = 0; i < queries.length; i++) {
        run.steps = 0;
        if (!queries[i].selector.test(node, run)) continue;
        if (node === root) this.#requireSiblings(root, queries[i].siblings ?? 0);
        matches.push(queries[i], node);
      }
      if (run.undecided) return false;
    }
    const groups = this.#classify(root);
    if (groups === null) return false;
    for (let i = 0; i < matches.length; i += 2) this.#deliver(matches[i] as Query, matches[i + 1] as Node);
    this.#free(root, count, groups);
    return true;
  }

  #requireSiblings(element: Node, count: number): void {
    const run = this.#run;
    if (count === Infinity) {
      run.undecided ||= this.#tree.isGrowing(element.parent as Node);
      return;
    }
    let sibling: Node | null = element;
    for (let i = 0; i < count && sibling !== null; i++) {
      sibling = nextOf(sibling, run);
      if (sibling !== null && this.#tree.isGrowing(sibling)) run.undecided = true;
    }
  }

  #deliver(query: Query, node: Node): void {
    if (!this.queries.includes(query)) return;
    this.matchCount++;
    if (query.onMatch(node) === false) this.#follow(this.queries.filter((other) => other !== query));
  }

  #follow(queries: Query[]): void {
    const plans = queries.map(({ selector }) => selector.plan);
    this.queries = queries;
    this.#classifiers = [...new Set(plans.flatMap((plan) => plan.classifiers))];
    this.#pins = plans.flatMap((plan) => plan.pins);
    this.#needsWholeSelects = plans.some((plan) => plan.needsWholeSelects);
  }

  /** What later siblings will need to know of an element, or null if that cannot be told yet. */
  #classify(element: Node): [Classifier, string | null][] | null {
    const run = this.#run;
    run.steps = 0;
    const groups = this.#classifiers.map((classifier): [Classifier, string | null] => [
      classifier,
      classifier(element, run),
    ]);
    return run.undecided ? null : groups;
  }

  #free(element: Node, nodeCount: number, groups: [Classifier, string | null][]): void {
    for (const [classifier, group] of groups) this.#state.pass(element.parent as Node, classifier, group);
    unlink(element);
    this.#tree.nodeCount -= nodeCount;
  }
}
