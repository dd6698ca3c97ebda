// The draft's schema at work on the loaded page. Everything here is the engine that a run uses.
import { computed } from '@preact/signals';
import {
  type Column,
  compileSchema,
  compileSelector,
  type ExtractedRecord,
  InvalidSchema,
  InvalidSelector,
  type Node,
} from 'trawlet';
import { messageOf } from '../service/api.js';
import { type SchemaDraft, schemaDraft, toSchema } from './draft.js';
import { type DraftField, findNameProblem, lineageOf } from './fields.js';
import { loadedPage } from './page.js';

/** The matches of a selector in a scope. One that is still being typed has none. */
export function matchesIn(scope: Node, selector: string): Node[] {
  try {
    return compileSelector(selector).findAllIn(scope);
  } catch (error) {
    if (error instanceof InvalidSelector) return [];
    throw error;
  }
}

function readBy({ options: { select, all, from } }: DraftField, scopes: Node[], root: Node): Node[] {
  if (from === 'url') return [];
  if (!select) return scopes;
  if (from) return matchesIn(root, select);
  return scopes.flatMap((scope) => matchesIn(scope, select).slice(0, all ? undefined : 1));
}

/** The elements that a field or a group reads. With no `id`, those of the records, or else the document. */
export function nodesOf({ each, fields }: SchemaDraft, root: Node, id?: number): Node[] {
  const records = each.trim() ? matchesIn(root, each) : [root];
  return lineageOf(fields, id).reduce((scopes, field) => (field.choices ? [] : readBy(field, scopes, root)), records);
}

/** `nodesOf` the records and of each field. */
export const pickedNodes = computed(() => {
  const root = loadedPage.value?.root;
  const schema = schemaDraft.value;
  const ids = [undefined, ...schema.fields.map(({ id }) => id)];
  return new Map(ids.map((id) => [id, root ? nodesOf(schema, root, id) : []]));
});

interface Extraction {
  columns: Column[];
  records: ExtractedRecord[];
  /** What is wrong with the schema. */
  problem?: string;
}

function describe(error: unknown): string {
  if (!(error instanceof InvalidSchema)) return messageOf(error);
  const name = error.path.replace(/^fields\.|(?<=\.)fields\.|\.(?:select|pattern|type|attr)$/g, '');
  return `${name === 'each' ? 'The selector of the records' : `“${name}”`}: ${error.reason}`;
}

export const extraction = computed((): Extraction => {
  const page = loadedPage.value;
  const schema = toSchema(schemaDraft.value);
  const nothing = { columns: [], records: [], problem: findNameProblem(schemaDraft.value.fields) };
  if (!page || nothing.problem || Object.keys(schema.fields).length === 0) return nothing;
  try {
    const compiled = compileSchema(schema, { compilePattern: page.compilePattern, follow: true });
    return { columns: compiled.columns, records: compiled.readTree(page.root, { now: page.now }) };
  } catch (error) {
    return { ...nothing, problem: describe(error) };
  }
});
