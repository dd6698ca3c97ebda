import { batch, computed, signal } from '@preact/signals';
import type { Schema } from 'trawlet';
import { savedSignal } from '../service/saved-signal.js';
import { type DraftField, fromFields, toFields } from './fields.js';

/** What is read from each page. */
export interface SchemaDraft {
  /** Empty if the page is one record. */
  each: string;
  /** The first click has yet to tell what the records are. */
  undecided?: boolean;
  fields: DraftField[];
  /** The schema's other keys, such as `locale`. */
  rest: Omit<Schema, 'each' | 'fields'>;
}

export interface PageChoice {
  mode: 'one' | 'next' | 'sitemap' | 'links';
  next: string;
  /** Of paths, with `*` for any text. */
  pattern: string;
  /** How many links away pages may be. */
  distance: string;
  maxPages: string;
}

export interface Timing {
  repeat: 'never' | 'hourly' | 'daily' | 'weekly' | 'cron';
  time: string;
  weekday: string;
  cron: string;
  timeZone: string;
}

/** Everything that the user has chosen for a job. */
export interface Draft {
  url: string;
  render: boolean;
  /** Of a page that declares none. */
  encoding: string;
  schema: SchemaDraft;
  pages: PageChoice;
  name: string;
  timing: Timing;
  webhook: { url: string; format: 'json' | 'csv' };
  /** Until the user has made the schema their own, each page that is opened brings its suggestion. */
  isOwn: boolean;
  /** The job that it was saved as, and whether saving it again replaces that one. */
  saved?: { id: string; name: string; isReplaced: boolean };
}

export const EMPTY_SCHEMA: SchemaDraft = { each: '', undecided: true, fields: [], rest: {} };

export const newDraft = (): Draft => ({
  url: '',
  render: false,
  encoding: '',
  schema: EMPTY_SCHEMA,
  isOwn: false,
  pages: { mode: 'one', next: '', pattern: '', distance: '2', maxPages: '1000' },
  name: '',
  timing: {
    repeat: 'never',
    time: '06:00',
    weekday: '1',
    cron: '0 6 * * 1-5',
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  },
  webhook: { url: '', format: 'json' },
});

export const draft = savedSignal('draft', newDraft());
export const schemaDraft = computed(() => draft.value.schema);
export const step = savedSignal<'fields' | 'pages' | 'run'>('step', 'fields');

/** The field whose settings are open. */
export const openField = signal<number | undefined>(undefined);

/** Earlier schemas, the latest last. */
export const undoable = signal<SchemaDraft[]>([]);
const MAX_UNDO = 100;
let lastEdit: string | undefined;

export function changeDraft(change: Partial<Draft>): void {
  draft.value = { ...draft.value, ...change };
}

export function changePart<Part extends 'pages' | 'timing' | 'webhook'>(
  part: Part,
  change: Partial<Draft[Part]>,
): void {
  changeDraft({ [part]: { ...draft.value[part], ...change } });
}

/** Changes in a row with the same `edit`, such as the letters of a name, are undone together. */
export function changeSchema(change: Partial<SchemaDraft>, edit?: string): void {
  batch(() => {
    if (edit === undefined || edit !== lastEdit)
      undoable.value = [...undoable.value.slice(-MAX_UNDO), schemaDraft.value];
    lastEdit = edit;
    changeDraft({ schema: { ...schemaDraft.value, ...change }, isOwn: true });
  });
}

export function undo(): void {
  batch(() => {
    changeDraft({ schema: undoable.value.at(-1) ?? schemaDraft.value });
    undoable.value = undoable.value.slice(0, -1);
    lastEdit = undefined;
  });
}

export function toSchema({ each, fields, rest }: SchemaDraft): Schema {
  return { ...(each.trim() && { each: each.trim() }), ...rest, fields: toFields(fields) };
}

export function fromSchema({ each = '', fields, ...rest }: Schema): SchemaDraft {
  return { each, undecided: false, fields: fromFields(fields), rest };
}
