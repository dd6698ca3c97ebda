// A schema's fields as a list that can be edited: each keeps its identity while its name is typed.
import type { Field, FieldOptions, Fields } from 'trawlet';

export interface DraftField {
  id: number;
  name: string;
  options: Omit<FieldOptions, 'fields'>;
  /** The group that it is in. */
  parent?: number;
  isGroup?: boolean;
  /** In place of `options`: a list of fields, which only the JSON editor changes. */
  choices?: Field;
}

const COLOURS = ['#2563eb', '#c2410c', '#15803d', '#9333ea', '#be185d', '#0e7490', '#a16207', '#4f46e5'];

export const colourOf = ({ id }: Pick<DraftField, 'id'>): string => COLOURS[id % COLOURS.length];

export const childrenOf = (fields: DraftField[], parent: number | undefined): DraftField[] =>
  fields.filter((field) => field.parent === parent);

export const nextId = (fields: DraftField[]): number => Math.max(-1, ...fields.map(({ id }) => id)) + 1;

/** A field's groups from the outermost, and then itself. */
export function lineageOf(fields: DraftField[], id: number | undefined): DraftField[] {
  const field = fields.find((each) => each.id === id);
  return field ? [...lineageOf(fields, field.parent), field] : [];
}

export const pathOf = (fields: DraftField[], id: number): string[] =>
  lineageOf(fields, id).map(({ name }) => name.trim());

/** `wish`, numbered if a field beside it has that name. */
export function freeName(fields: DraftField[], parent: number | undefined, wish: string): string {
  const taken = new Set(childrenOf(fields, parent).map(({ name }) => name.trim()));
  let name = wish;
  for (let number = 2; taken.has(name); number++) name = `${wish}_${number}`;
  return name;
}

/** What is wrong with the names, if anything. In a schema the second of two equal names would replace the first. */
export function findNameProblem(fields: DraftField[]): string | undefined {
  const seen = new Set<string>();
  for (const { name, parent } of fields) {
    const key = `${parent} ${name.trim()}`;
    if (name.trim() === '') return 'Every field needs a name.';
    if (seen.has(key)) return `Two fields are named “${name.trim()}”. Rename one of them.`;
    seen.add(key);
  }
  return undefined;
}

function toField(fields: DraftField[], { id, options, isGroup, choices }: DraftField): Field | undefined {
  const set: FieldOptions = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  if (!isGroup) return choices ?? (set.select && Object.keys(set).length === 1 ? set.select : set);
  const inner = toFields(fields, id);
  return Object.keys(inner).length > 0 ? { ...set, fields: inner } : undefined;
}

/** The fields as a schema has them. A group that is still empty is left out. */
export function toFields(fields: DraftField[], parent?: number): Fields {
  const entries = childrenOf(fields, parent).flatMap((each) => {
    const field = toField(fields, each);
    return field === undefined ? [] : [[each.name.trim(), field]];
  });
  return Object.fromEntries(entries);
}

export function fromFields(fields: Fields, parent?: number, drafts: DraftField[] = []): DraftField[] {
  for (const [name, field] of Object.entries(fields)) {
    const place = { id: drafts.length, name, parent };
    if (typeof field === 'string') drafts.push({ ...place, options: { select: field } });
    else if (Array.isArray(field)) drafts.push({ ...place, options: {}, choices: field });
    else {
      const { fields: inner, ...options } = field as FieldOptions;
      drafts.push({ ...place, options, isGroup: inner !== undefined });
      if (inner) fromFields(inner, place.id, drafts);
    }
  }
  return drafts;
}
