// The first, last, only and nth pseudo-classes. https://drafts.csswg.org/selectors/#child-index
import { compile, parse } from 'nth-check';
import type { Node } from '../dom/node.js';
import { nextOf, previousOf } from './axes.js';
import type { Classifier, Run, Test } from './run.js';

export const anyElement: Classifier = () => '';
export const byType: Classifier = (element) => element.type.key;

/** Whether an element's position among the siblings of its group fits the formula `An+B`. */
export function nthTest(formula: string, classifier: Classifier, isFromEnd: boolean): Test {
  const [step, offset] = parse(formula);
  const fits = compile([step, offset]);
  // Past this many siblings the answer stays the same, so a stream need not wait for the rest of the list.
  const enough = step > 1 ? Infinity : offset;
  const axis = isFromEnd ? nextOf : previousOf;

  const test: Test = (element, run) => {
    const group = classifier(element, run);
    if (group === null) return false;
    if (isFromEnd && enough === Infinity && run.stream?.mayGainElements(element.parent as Node)) {
      run.undecided = true;
      return false;
    }
    return fits(run.memo<number>(test)?.get(element) ?? countSiblings(element, group, run));
  };

  /** How many of the group come before the element, or after it, as far as that matters. */
  function countSiblings(element: Node, group: string, run: Run): number {
    const freed = isFromEnd ? undefined : run.stream?.passedSiblings(element, classifier)?.counts;
    let count = freed?.get(group) ?? 0;
    for (let at = element; count < enough; ) {
      const sibling = axis(at, run);
      if (sibling === null) break;
      if (run.isLongWalk() && !(isFromEnd && run.stream?.mayGainElements(element.parent as Node))) {
        return numberSiblings(element, new Map(freed), run);
      }
      if (classifier(sibling, run) === group) count++;
      at = sibling;
    }
    return count;
  }

  /** Numbers a whole list of siblings in one pass, and gives the number of `element`. */
  function numberSiblings(element: Node, counts: Map<string | null, number>, run: Run): number {
    const memo = run.startMemo<number>(test);
    const parent = element.parent as Node;
    // The later children of an element that is still open are not settled, and are not needed.
    const stop = !isFromEnd && run.stream?.isGrowing(parent) ? element.nextSibling : null;
    for (let at = isFromEnd ? parent.last : parent.first; at !== stop && at !== null; ) {
      if (at.isElement) {
        const group = classifier(at, run);
        const count = counts.get(group) ?? 0;
        memo.set(at, count);
        counts.set(group, count + 1);
      }
      at = isFromEnd ? at.previousSibling : at.nextSibling;
    }
    return memo.get(element) as number;
  }

  return test;
}
