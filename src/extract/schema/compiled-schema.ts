import type { Node } from '../../dom/node.js';
import { InvalidSchema } from '../../errors.js';
import type { PatternCompiler } from '../../pattern.js';
import type { Query } from '../../select/stream-matcher.js';
import type { Action } from './actions.js';
import { type Abilities, checkSchema } from './check-schema.js';
import { type Column, columnsOf } from './columns.js';
import { listItems } from './embedded.js';
import { listQueries, type RecordHandler, readMatch } from './list-run.js';
import { type DocumentFacts, PageContext, type PageFacts } from './page-context.js';
import type { Position } from './plan-fields.js';
import { Reading } from './reading.js';
import type { ExtractedRecord } from './record.js';
import { isWrittenForJson, planRecords, type RecordPlan } from './record-plan.js';
import { SingleRun } from './single-run.js';
import { type ActionRunner, hasActions, readLive, readTree } from './tree-run.js';
import type { Schema } from './types.js';

/** Options of `compileSchema`. */
export interface CompileOptions extends Abilities {
  /** Compiles each `pattern`. The default uses `RegExp`. */
  compilePattern?: PatternCompiler;
}

/** A schema at work on one streamed page. */
export interface SchemaRun {
  /** For the page's `StreamMatcher`, in this order. */
  readonly queries: Query[];
  /** Whether the rest of the page can change nothing. */
  readonly done: boolean;
  /** Call once: after the matcher's end, or as soon as `done`. */
  finish(): void;
}

const NO_MARKUP: DocumentFacts = { baseHref: null, lang: null, encoding: 'utf-8' };

/** A checked schema, ready to read any number of pages. Issues come with their records and are never thrown. */
export class CompiledSchema {
  /** Whether it is written in JSONPath, and so reads JSON only, whatever the content type says. */
  readonly json: boolean;
  readonly columns: Column[];
  /** What a browser does before the page is read. */
  readonly actions: readonly Action[];
  /** Whether any field has actions of its own, so that the page must be read by `readLive`. */
  readonly live: boolean;
  readonly #schema: Schema;
  readonly #position: Position;
  readonly #details: Map<string, CompiledSchema>;
  readonly #plan: RecordPlan;
  #jsonPlan: RecordPlan | undefined;

  constructor(schema: Schema, position: Omit<Position, 'onFollow'>, details = new Map<string, CompiledSchema>()) {
    this.#schema = schema;
    this.#details = details;
    this.#position = {
      ...position,
      onFollow: (fields, inner) => {
        const detail = details.get(inner.at) ?? new CompiledSchema({ fields }, inner, details);
        details.set(inner.at, detail);
        return detail.#plan.object;
      },
    };
    this.json = isWrittenForJson(schema);
    this.#plan = planRecords(schema, this.#position, this.json);
    this.columns = columnsOf(this.#plan.object);
    this.actions = schema.actions ?? [];
    this.live = hasActions(this.#plan.object.fields);
  }

  /** The schema of the detail page that a `Follow` names. It gives one record. */
  detail(field: string): CompiledSchema {
    const detail = this.#details.get(field);
    if (!detail) throw new InvalidSchema(field, 'the schema has no "follow" here.');
    return detail;
  }

  /** Starts on a page that a `StreamMatcher` reads. `document` gives that matcher. */
  stream(facts: PageFacts & { document(): DocumentFacts }, onRecord: RecordHandler): SchemaRun {
    const plan = this.#markupPlan(false);
    const page = new PageContext(facts, facts.document);
    if (plan.selector) {
      return { queries: listQueries(plan, plan.selector, page, onRecord), done: false, finish: () => page.checkBase() };
    }
    return new SingleRun(plan.object, page, onRecord);
  }

  /** Reads a finished document, or any node of one. */
  readTree(root: Node, facts: PageFacts = {}): ExtractedRecord[] {
    return readTree(this.#markupPlan(false), root, facts);
  }

  /** Reads a page that is open in a browser, and has `run` carry out the fields' actions. */
  readLive(root: Node, facts: PageFacts, run: ActionRunner): Promise<ExtractedRecord[]> {
    return readLive(this.#markupPlan(true), root, facts, run);
  }

  /** Reads parsed JSON. A plain name such as `title` is a selector and a JSONPath alike. */
  readJson(value: unknown, facts: PageFacts = {}): ExtractedRecord[] {
    this.#jsonPlan ??= this.json ? this.#plan : this.#planForJson();
    const plan = this.#jsonPlan;
    const page = new PageContext(facts, () => NO_MARKUP);
    const records: ExtractedRecord[] = [];
    for (const match of plan.jsonPath ? listItems(plan.jsonPath(value)) : [value]) {
      readMatch(
        plan,
        match,
        () => new Reading(page),
        (record) => void records.push(record),
      );
    }
    return records;
  }

  #planForJson(): RecordPlan {
    try {
      return planRecords(this.#schema, this.#position, true);
    } catch (error) {
      if (!(error instanceof InvalidSchema)) throw error;
      throw new InvalidSchema(error.path, `the document is JSON, and ${error.reason}`, { cause: error });
    }
  }

  #markupPlan(inBrowser: boolean): RecordPlan {
    if (this.json) throw new InvalidSchema('', 'it is written in JSONPath, but the document is HTML or XML.');
    if (this.live && !inBrowser) throw new InvalidSchema('', 'it has actions, but the page is not open in a browser.');
    return this.#plan;
  }
}

/** Checks and compiles a schema. Throws `InvalidSchema`, also for `follow` and `actions` unless they are allowed. */
export function compileSchema(schema: unknown, options: CompileOptions = {}): CompiledSchema {
  checkSchema(schema, options);
  const { compilePattern } = options;
  return new CompiledSchema(schema, {
    at: 'fields',
    prefix: '',
    settings: {},
    json: false,
    jsonDocument: false,
    compilePattern,
  });
}

/** The first mistake in a schema, or null. It lets other validators use these rules. */
export function findSchemaError(schema: unknown, options?: CompileOptions): InvalidSchema | null {
  try {
    compileSchema(schema, options);
    return null;
  } catch (error) {
    if (error instanceof InvalidSchema) return error;
    throw error;
  }
}

/** A schema's columns, with nested objects flattened. */
export function schemaColumns(schema: Schema): Column[] {
  return compileSchema(schema, { follow: true, actions: true }).columns;
}
