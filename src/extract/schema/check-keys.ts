import { closestName } from '../../did-you-mean.js';
import { InvalidSchema } from '../../errors.js';

/** What a key takes, in words and as a test. */
type Kind = readonly [expected: string, accepts: (value: unknown) => boolean];
export type KeyRules = Record<string, Kind>;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const kinds = {
  text: ['text that is not empty', (value) => typeof value === 'string' && value.trim() !== ''],
  anyText: ['text', (value) => typeof value === 'string'],
  texts: ['text or a list of texts', (value) => [value].flat().every((item) => typeof item === 'string')],
  placeholders: [
    'text, a number, or a list of those',
    (value) => [value].flat().every((item) => typeof item === 'string' || typeof item === 'number'),
  ],
  flag: ['true or false', (value) => typeof value === 'boolean'],
  count: ['a whole number', (value) => Number.isSafeInteger(value) && Number(value) >= 0],
  list: ['a list', Array.isArray],
  object: ['an object', isObject],
  anything: ['any value', () => true],
} satisfies KeyRules;

/** Words that other tools use for the same things. */
const SYNONYMS = new Map(
  Object.entries({
    css: 'select',
    xpath: 'select',
    path: 'select',
    regex: 'pattern',
    regexp: 'pattern',
    multiple: 'all',
    many: 'all',
    list: 'all',
    exclude: 'omit',
    lang: 'locale',
    children: 'fields',
    properties: 'fields',
    select: 'each',
    selector: 'each',
    baseSelector: 'each',
    string: 'text',
    float: 'number',
    decimal: 'number',
    price: 'number',
    bool: 'boolean',
    link: 'url',
  }),
);

/** The end of a message about a word that is not among `names`. */
export function suggestName(word: string, names: readonly string[]): string {
  const synonym = SYNONYMS.get(word);
  const name = synonym && names.includes(synonym) ? synonym : closestName(word, names);
  return name ? `Did you mean "${name}"?` : `Use one of ${names.join(', ')}.`;
}

export function joinPath(path: string, key: string): string {
  if (!/^[\p{L}\p{N}_$-]+$/u.test(key)) return `${path}[${JSON.stringify(key)}]`;
  return path ? `${path}.${key}` : key;
}

export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (isObject(value)) return 'an object';
  if (typeof value === 'function') return 'a function';
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

/** Throws `InvalidSchema` for a key that has no rule, or whose value breaks it. */
export function checkKeys(object: Record<string, unknown>, rules: KeyRules, path: string): void {
  for (const [key, value] of Object.entries(object)) {
    const at = joinPath(path, key);
    if (!Object.hasOwn(rules, key)) {
      throw new InvalidSchema(at, `unknown key ${JSON.stringify(key)}. ${suggestName(key, Object.keys(rules))}`);
    }
    const [expected, accepts] = rules[key];
    if (value !== undefined && !accepts(value)) {
      throw new InvalidSchema(at, `expected ${expected}, not ${describeValue(value)}.`);
    }
  }
}
