import type { Node } from '../../dom/node.js';
import { reportIssue } from '../../issue.js';
import type { Selector } from '../../select/selector.js';
import type { Query } from '../../select/stream-matcher.js';
import { isLinkedData, listItems, selectEmbedded } from './embedded.js';
import type { PageContext } from './page-context.js';
import { type FieldPlan, innerFields, siblingsRead } from './plan.js';
import { gather } from './read-field.js';
import { type Gathered, Reading } from './reading.js';
import { type ExtractedRecord, readRecord } from './record.js';
import type { RecordPlan } from './record-plan.js';

export type RecordHandler = (record: ExtractedRecord) => void;

/** Reads the record of one match of `each`, or the records of the JSON inside it. */
export function readMatch(plan: RecordPlan, match: unknown, start: () => Reading, onRecord: RecordHandler): void {
  if (!plan.json) {
    onRecord(readRecord(plan.object, match, start()));
    return;
  }
  const outside = start();
  const items = selectEmbedded({ path: 'json', attr: undefined }, plan.json, match, outside) ?? [];
  for (const issue of outside.issues) reportIssue(issue, outside.page.onIssue);
  for (const item of listItems(items)) {
    const reading = start();
    reading.linkedData = isLinkedData(match);
    onRecord(readRecord(plan.object, item, reading));
  }
}

/** A query that hands each of a field's matches to `onMatch`, with the siblings that the field reads from there. */
export function fieldQuery(field: FieldPlan, selector: Selector, onMatch: Query['onMatch']): Query {
  return { selector, siblings: field.json ? 0 : siblingsRead(innerFields(field)), onMatch };
}

/** The queries of a schema with `each`. On one element they must be called in this order. */
export function listQueries(
  plan: RecordPlan,
  each: Selector,
  page: PageContext,
  onRecord: RecordHandler,
  afterActions?: Reading['readAhead'],
): Query[] {
  const latest = new Map<FieldPlan, Gathered>(
    plan.earlier.map((field) => [field, { values: [], reading: new Reading(page) }]),
  );
  const readAhead: Reading['readAhead'] =
    latest.size > 0 ? (field, scope) => latest.get(field) ?? afterActions?.(field, scope) : afterActions;
  const start = (): Reading => new Reading(page, readAhead);

  const queries: Query[] = [
    { selector: each, siblings: plan.siblings, onMatch: (node: Node) => readMatch(plan, node, start, onRecord) },
  ];
  for (const field of plan.earlier) {
    const remember = (node: Node): void => {
      const gathered: Gathered = { values: [], reading: new Reading(page) };
      if (!gather(field, node, gathered.values, gathered.reading)) latest.set(field, gathered);
    };
    if (field.selector) queries.push(fieldQuery(field, field.selector, remember));
  }
  return queries;
}
