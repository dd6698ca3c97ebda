import { compileSelector } from '../../select/selector.js';
import type { Query } from '../../select/stream-matcher.js';
import { fieldQuery, type RecordHandler } from './list-run.js';
import type { PageContext } from './page-context.js';
import { type FieldPlan, findFields, type ObjectPlan } from './plan.js';
import { gather, givesValue } from './read-field.js';
import { type Gathered, Reading } from './reading.js';
import { readRecord } from './record.js';

/** Whether a field only groups others, or chooses among them, and so reads nothing from the page itself. */
const isFrame = (field: FieldPlan): boolean =>
  Boolean(field.choices || (field.object && !field.selector && !field.json));

/** Reads a page's one record from a stream. Each field is a query of its own, so only its matches are kept. */
export class SingleRun {
  readonly queries: Query[] = [];
  readonly #object: ObjectPlan;
  readonly #page: PageContext;
  readonly #onRecord: RecordHandler;
  readonly #gathered = new Map<FieldPlan, Gathered>();
  readonly #open = new Set<FieldPlan>();

  constructor(object: ObjectPlan, page: PageContext, onRecord: RecordHandler) {
    this.#onRecord = onRecord;
    this.#object = object;
    this.#page = page;
    for (const field of findFields(object.fields, (each) => !isFrame(each))) {
      if (field.from === 'url') continue;
      const gathered: Gathered = { values: [], reading: new Reading(page) };
      this.#gathered.set(field, gathered);
      this.#open.add(field);
      const query = fieldQuery(field, field.selector ?? compileSelector(':root'), (node) => {
        const more = gather(field, node, gathered.values, gathered.reading);
        if (!more) this.#open.delete(field);
        return more;
      });
      this.queries.push(query);
    }
  }

  /** Whether the rest of the page can change nothing. */
  get done(): boolean {
    return this.#object.fields.every((field) => this.#isSettled(field));
  }

  finish(): void {
    this.#page.checkBase();
    this.#onRecord(readRecord(this.#object, {}, new Reading(this.#page, (field) => this.#gathered.get(field))));
  }

  #isSettled(field: FieldPlan): boolean {
    if (!isFrame(field)) return !this.#open.has(field);
    if (!field.choices) return field.object?.fields.every((inner) => this.#isSettled(inner)) ?? true;
    for (const choice of field.choices) {
      if (!this.#isSettled(choice)) return false;
      const values = this.#gathered.get(choice)?.values;
      if (values && !choice.transform && givesValue(choice, values)) return true;
    }
    return true;
  }
}
