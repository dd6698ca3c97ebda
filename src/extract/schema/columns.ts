import type { FieldPlan, ObjectPlan } from './plan.js';
import type { FieldType } from './types.js';

/** One cell of a record, once nested objects are flattened. */
export interface Column {
  /** The keys of `path`, joined by dots. */
  name: string;
  path: string[];
  /** `pairs` is an object whose keys come from the page. `any` may be anything: a list of objects, a transform's result. */
  type: FieldType | 'pairs' | 'any';
  /** Whether the cell holds a list. */
  list: boolean;
}

function columnsOfField(field: FieldPlan, outer: string[]): Column[] {
  const path = [...outer, field.name];
  const single = (type: Column['type'], list: boolean): Column[] => [{ name: path.join('.'), path, type, list }];
  if (field.transform) return single('any', false);
  if (field.choices) {
    const [first, ...others] = field.choices.map((choice) => columnsOfField(choice, outer));
    return others.every((other) => JSON.stringify(other) === JSON.stringify(first)) ? first : single('any', false);
  }
  if (field.object)
    return field.all || field.default != null ? single('any', field.all) : columnsOf(field.object, path);
  const own = single(field.pair ? 'pairs' : field.type, field.all);
  return field.follow ? [...own, ...columnsOf(field.follow.object, outer)] : own;
}

export function columnsOf(object: ObjectPlan, outer: string[] = []): Column[] {
  return object.fields.flatMap((field) => columnsOfField(field, outer));
}
