// A change behind the cursor either leaves every answer standing, or is an error. It never makes one quietly wrong.
import { Flag } from '../dom/flags.js';
import type { Node } from '../dom/node.js';
import { ParserError } from '../errors.js';
import type { Adoption, LateChanges } from '../html/growing-tree.js';
import type { Cursor } from './cursor.js';
import type { Compound } from './plan.js';
import { Run } from './run.js';
import type { StreamState } from './stream-state.js';

const PAST_THE_HOLD = 'Raise "maxHoldBytes", or parse the whole page with parseHtml().';

export class LateChangeCheck implements LateChanges {
  readonly #plainRun = new Run(null, false, null);
  #cursor!: Cursor;
  #state!: StreamState;

  /** The tree builder needs this object before the cursor that follows that builder can be made. */
  attach(cursor: Cursor, state: StreamState): void {
    this.#cursor = cursor;
    this.#state = state;
  }

  onEarlyElement(element: Node): void {
    this.#state.hasCandidate ||=
      this.#affected((compound) => compound.isSubject && this.#fits(compound, element)) !== null;
  }

  onAttributesAdded(element: Node): void {
    const assumed = this.#state.assumptions.get(element) ?? [];
    if (![...assumed].some((test) => test(element, this.#plainRun))) return;
    const selector =
      this.#affected((compound) => this.#fits(compound, element)) ?? this.#cursor.queries[0]?.selector.text;
    const cause = `A later <${element.tag}> tag added attributes to that element`;
    this.#refuse(selector, cause, 'Parse the whole page with parseHtml(), or use a selector that does not test them.');
  }

  onInsertedBefore(table: Node): void {
    if (this.#state.isWithinHold(table)) return;
    const selector = this.#affected((compound) => compound.isPositional && this.#fits(compound, table));
    this.#refuse(selector, 'Misplaced content was moved in front of a long table', PAST_THE_HOLD);
    this.#cursor.restart();
  }

  onAdopted({ block, formerAncestors, newParent, wrapper }: Adoption): void {
    if (this.#state.isWithinHold(block)) return;
    const selector = this.#affected(
      (compound) =>
        formerAncestors.some((ancestor) => this.#fits(compound, ancestor)) ||
        ((compound.isPositional || compound.isParentOrChild) && this.#fits(compound, block)) ||
        (compound.isParentOrChild && this.#fits(compound, newParent)),
    );
    this.#refuse(selector, `A misnested </${wrapper.tag}> moved a long <${block.tag}> element`, PAST_THE_HOLD);
    if (!(block.flags & Flag.Entered)) return;
    // The copies around the block hold nodes that have been freed, so they must not be taken for finished subtrees.
    for (let copy = block.parent as Node; copy.depth > newParent.depth; copy = copy.parent as Node)
      this.#state.enter(copy, []);
    this.#state.movePassedChildren(block, wrapper);
    this.#cursor.restart();
  }

  onBodyReplaced(body: Node): void {
    const hasAnswered = !this.#state.isWithinHold(body) && this.#cursor.matchCount > 0;
    this.#refuse(
      hasAnswered ? this.#cursor.queries[0]?.selector.text : null,
      'A <frameset> replaced a long body',
      PAST_THE_HOLD,
    );
    this.#cursor.restart();
  }

  #fits({ couldMatch }: Compound, element: Node): boolean {
    return couldMatch(element, this.#plainRun);
  }

  /** The first selector that has such a compound. */
  #affected(isTouched: (compound: Compound) => boolean): string | null {
    return this.#cursor.queries.find(({ selector }) => selector.plan.compounds.some(isTouched))?.selector.text ?? null;
  }

  #refuse(selector: string | null | undefined, cause: string, remedy: string): void {
    if (selector === null || selector === undefined) return;
    const message = `${cause}, which changes what ${JSON.stringify(selector)} matches in the part already read. ${remedy}`;
    throw new ParserError('late_change', message);
  }
}
