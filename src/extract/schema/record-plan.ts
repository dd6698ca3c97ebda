import { compileAbsolute, type Selector } from '../../select/selector.js';
import { isJsonPath, type JsonPath } from './json-path.js';
import { type FieldPlan, findFields, type ObjectPlan, siblingsRead } from './plan.js';
import { inheritSettings, type Position, planJsonPath, planObject, planSelector, usesJsonPath } from './plan-fields.js';
import type { Schema } from './types.js';

/** A schema compiled for one kind of document: markup or JSON. */
export interface RecordPlan {
  /** `each`, for markup. */
  selector: Selector | undefined;
  /** `each`, for JSON. */
  jsonPath: JsonPath | undefined;
  /** Finds the records in the text of what `each` matches. */
  json: JsonPath | undefined;
  object: ObjectPlan;
  /** The fields with `from: before`. */
  earlier: FieldPlan[];
  /** How many following siblings of a record's element its fields can read. */
  siblings: number;
}

export const isWrittenForJson = ({ each, fields }: Schema): boolean =>
  each ? isJsonPath(each) : usesJsonPath(Object.values(fields));

export function planRecords(schema: Schema, outer: Position, jsonDocument: boolean): RecordPlan {
  const { each, json, fields } = schema;
  const { compilePattern } = outer;
  const found = {
    selector: each && !jsonDocument ? planSelector(each, 'each', compileAbsolute) : undefined,
    jsonPath: each && jsonDocument ? planJsonPath(each, 'each', compilePattern) : undefined,
    json: json ? planJsonPath(json, 'json', compilePattern) : undefined,
  };
  const settings = inheritSettings(outer.settings, schema);
  const object = planObject(fields, { ...outer, settings, jsonDocument, json: jsonDocument || json !== undefined });
  const earlier = findFields(object.fields, (field) => field.from === 'before');
  return { ...found, object, earlier, siblings: siblingsRead(object.fields) };
}
