import type { Issue } from '../../issue.js';
import type { ObjectPlan } from './plan.js';
import { readObject } from './read-field.js';
import type { Reading } from './reading.js';

/** A detail page that a record still waits for. It is plain data, so it can be stored. */
export interface Follow {
  url: string;
  /** Names the `follow` in the schema: pass it to `CompiledSchema.detail`. */
  field: string;
  /** The field that gave the URL, as issues name it. */
  name: string;
  /** The keys that lead from the record to the object that the page's fields go into. */
  at: (string | number)[];
}

/** A record, with the issues that arose in reading it. */
export interface ExtractedRecord<Data = Record<string, unknown>> {
  data: Data;
  issues: Issue[];
  /** Always empty outside a crawl. */
  follows: Follow[];
}

type Path = Follow['at'];

function locate(value: unknown, plan: ObjectPlan, at: Path, paths: Map<unknown, Path>): void {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) locate(item, plan, [...at, index], paths);
  } else if (typeof value === 'object' && value !== null) {
    paths.set(value, at);
    for (const { name, object } of plan.fields)
      if (object) locate(Reflect.get(value, name), object, [...at, name], paths);
  }
}

export function readRecord(plan: ObjectPlan, scope: unknown, reading: Reading): ExtractedRecord {
  const data = readObject(plan, scope, reading);
  if (reading.follows.length === 0) return { data, issues: reading.issues, follows: [] };
  const paths = new Map<unknown, Path>();
  locate(data, plan, [], paths);
  const follows = reading.follows.map(({ holder, ...follow }) => ({ ...follow, at: paths.get(holder) ?? [] }));
  return { data, issues: reading.issues, follows };
}

/** Takes a follow off the record's list. It may be a copy, since the record may have been stored in between. */
function remove(record: ExtractedRecord, { field, at }: Follow): boolean {
  const index = record.follows.findIndex((other) => other.field === field && other.at.every((key, i) => key === at[i]));
  return index >= 0 && record.follows.splice(index, 1).length > 0;
}

/** Puts a detail page's record into the record that waited for it. Its own follows are then waited for. */
export function completeFollow(record: ExtractedRecord, follow: Follow, detail: ExtractedRecord): void {
  if (!remove(record, follow)) return;
  const holder = follow.at.reduce<object>((object, key) => Reflect.get(object, key), record.data);
  // The keys are there already as own properties, so even `__proto__` is assigned as plain data.
  Object.assign(holder, detail.data);
  record.issues = record.issues.concat(detail.issues);
  for (const deeper of detail.follows) record.follows.push({ ...deeper, at: [...follow.at, ...deeper.at] });
}

/** Gives up on a detail page. Its fields stay null, and the record gets an issue. */
export function failFollow(record: ExtractedRecord, follow: Follow, reason: string): void {
  if (!remove(record, follow)) return;
  const message = `${follow.name}: the detail page ${follow.url} was not read. ${reason}`;
  record.issues.push({ code: 'follow_failed', message, field: follow.name, text: follow.url });
}
