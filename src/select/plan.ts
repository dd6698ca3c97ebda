import type { Classifier, Test } from './run.js';
import type { Combinator } from './syntax.js';

/** One compound selector, as far as a stream needs it to tell whether a late change touches the query. */
export interface Compound {
  /** Its tests of name and attributes. */
  couldMatch: Test;
  /** The compound whose `:is()` or `:not()` it stands in, and which tests the same element. */
  host: Compound | null;
  left: Compound | null;
  before: Combinator | null;
  after: Combinator | null;
  isSubject: boolean;
  isInsideHas: boolean;
  /** It depends on the element's siblings. */
  isPositional: boolean;
}

/** What a stream must do, before it frees nodes, for a selector's tests to work without them. */
export class StreamPlan {
  /** To be applied to each element as it is freed. */
  readonly classifiers: Classifier[] = [];
  /** To be decided for an element before any of its children is freed. */
  readonly pins: Test[] = [];
  readonly compounds: Compound[] = [];
  /** Whether an option is chosen depends on all the others. */
  needsWholeSelects = false;
}
