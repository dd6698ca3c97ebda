// A change behind the cursor either leaves every answer standing, or is an error. It never makes one quietly wrong.
import { Flag } from '../dom/flags.js';
import type { Node } from '../dom/node.js';
import { ParserError } from '../errors.js';
import type { Adoption, LateChanges } from '../html/growing-tree.js';
import type { Cursor } from './cursor.js';
import type { Compound } from './plan.js';
import { Run } from './run.js';
import type { StreamState } from './stream-state.js';

const PAST_THE_HOLD = 'Raise "maxHoldBytes" and "maxKeptBytes", or parse the whole page with parseHtml().';
const plainRun = new Run(null, false, null);

export class LateChangeCheck implements LateChanges {
  #cursor!: Cursor;
  #state!: StreamState;

  /** The tree builder needs this object before the cursor that follows that builder can be made. */
  attach(cursor: Cursor, state: StreamState): void {
    this.#cursor = cursor;
    this.#state = state;
  }

  onEarlyElement(element: Node): void {
    this.#state.hasCandidate ||=
      this.#affected((compound) => compound.isSubject && fitsAlone(compound, element)) !== undefined;
  }

  onAttributesAdded(element: Node): void {
    const assumed = this.#state.assumptions.get(element) ?? [];
    if ([...assumed].some((test) => test(element, plainRun))) {
      const selector = this.#affected((compound) => fits(compound, element)) ?? this.#affected(() => true);
      const cause = `A later <${element.tag}> tag added attributes to that element`;
      refuse(selector, cause, 'Parse the whole page with parseHtml(), or use a selector that does not test them.');
    }
    this.#state.run.reset();
  }

  onInsertedBefore(table: Node, inserted: Node): void {
    if (this.#wasHeld(table)) return;
    const selector = this.#affected(
      (compound) =>
        (compound.isPositional && fits(compound, table)) ||
        (compound.isInsideHas && compound.before === 'adjacent' && fits(compound, inserted)),
    );
    refuse(selector, 'Misplaced content was moved in front of a long table', PAST_THE_HOLD);
    this.#cursor.restart();
  }

  onAdopted({ block, formerAncestors, newParent, wrapper }: Adoption): void {
    if (this.#wasHeld(block)) return;
    const copies = [wrapper];
    for (let copy = block.parent as Node; copy.depth > newParent.depth; copy = copy.parent as Node) copies.push(copy);
    const selector = this.#affected(
      (compound) =>
        [...formerAncestors, ...copies].some((element) => fits(compound, element)) ||
        ((compound.isPositional || compound.before === 'child' || compound.after === 'child') &&
          fits(compound, block)) ||
        (compound.after === 'child' && fits(compound, newParent)) ||
        (compound.isPositional && this.#state.lookedAt.has(block)),
    );
    refuse(selector, `A misnested </${wrapper.tag}> moved a long <${block.tag}> element`, PAST_THE_HOLD);
    if (block.flags & Flag.Entered) {
      // The copies stand around nodes that have been freed, so they must not be taken for finished subtrees.
      for (const copy of copies) this.#state.enter(copy, []);
      this.#state.movePassedChildren(block, wrapper);
    }
    this.#cursor.restart();
  }

  onBodyReplaced(body: Node): void {
    const hasAnswered = !this.#wasHeld(body) && (this.#cursor.matchCount > 0 || this.#state.lookedAt.has(body));
    refuse(
      this.#affected(() => hasAnswered),
      'A <frameset> replaced a long body',
      PAST_THE_HOLD,
    );
    this.#cursor.restart();
  }

  /** Whether no test has looked at the element or past it. */
  #wasHeld(element: Node): boolean {
    return this.#state.isWithinHold(element) && !(element.flags & Flag.Entered);
  }

  /** The first selector that has such a compound. */
  #affected(isTouched: (compound: Compound) => boolean): string | undefined {
    return this.#cursor.queries.find(({ selector }) => selector.plan.compounds.some(isTouched))?.selector.text;
  }
}

function fitsAlone(compound: Compound, element: Node): boolean {
  return compound.couldMatch(element, plainRun) && (compound.host === null || fitsAlone(compound.host, element));
}

/** False if the names and attributes of the element and its ancestors rule the compound out. */
function fits(compound: Compound, element: Node): boolean {
  const { host, left, before } = compound;
  if (!compound.couldMatch(element, plainRun) || (host !== null && !fits(host, element))) return false;
  if (left === null || (before !== 'child' && before !== 'descendant')) return true;
  for (let ancestor = element.parent; ancestor?.isElement; ancestor = before === 'child' ? null : ancestor.parent) {
    if (fitsAlone(left, ancestor)) return true;
  }
  return false;
}

function refuse(selector: string | undefined, cause: string, remedy: string): void {
  if (selector === undefined) return;
  const message = `${cause}, which changes what ${JSON.stringify(selector)} matches in the part already read. ${remedy}`;
  throw new ParserError('late_change', message);
}
