import type { core } from 'zod';
import { closestName } from '../../did-you-mean.js';
import { InvalidCrawlOption, type OptionPath } from './mistake.js';
import { fullOptionsSchema } from './schema.js';
import type { CheckedOptions, CrawlOptions } from './types.js';

type Problem = core.$ZodIssue;

const DEFAULTS = { scope: 'host', concurrency: 4, delay: 0, timeout: 60_000, retries: 2, robots: true } as const;

const INNER_KEYS = [
  ...['match', 'schema', 'key', 'minRecords', 'select', 'attr', 'header', 'param', 'body', 'url', 'start', 'step'],
  ...[
    'while',
    'limit',
    'pattern',
    'with',
    'method',
    'contentType',
    'folder',
    'format',
    'sqlite',
    'mongodb',
    'database',
  ],
];

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

/** What a value should have been, if it is of another kind altogether. */
function expected(problem: Problem): string[] {
  if (problem.path.length > 0) return [];
  if (problem.code === 'invalid_type') return [TYPE_NAMES[problem.expected] ?? ''];
  if (problem.code === 'invalid_value') return problem.values.map((value) => JSON.stringify(value));
  if (problem.code === 'custom') return [''];
  if (problem.code !== 'invalid_union') return [];
  const branches = problem.errors.map(([first]) => expected(first));
  return branches.every((names) => names.length > 0) ? branches.flat() : [];
}

function mistakeOf(problem: Problem, outer: OptionPath, topKeys: string[]): InvalidCrawlOption {
  const path = [...outer, ...problem.path.map((key) => (typeof key === 'number' ? key : String(key)))];
  const kinds = [...new Set(expected({ ...problem, path: [] }))].filter(Boolean);
  if (kinds.length > 0) {
    const choice = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(kinds);
    return new InvalidCrawlOption(path, `${problem.input === undefined ? 'is missing. It ' : ''}must be ${choice}.`);
  }
  switch (problem.code) {
    case 'invalid_union': {
      // The form that the value comes closest to has the mistake that its writer made.
      const near = problem.errors.filter(([first]) => expected(first).length === 0);
      const [closest] = near.sort((a, b) => a.length - b.length);
      return mistakeOf((closest ?? problem.errors[0])[0], path, topKeys);
    }
    case 'unrecognized_keys': {
      const [key] = problem.keys;
      const meant = closestName(key.replace(/[-_]/g, ''), path.length === 0 ? topKeys : INNER_KEYS);
      const hint = meant && meant !== key ? ` Did you mean "${meant}"?` : '';
      return new InvalidCrawlOption([...path, key], `is not an option.${hint}`);
    }
    case 'too_small':
      return new InvalidCrawlOption(
        path,
        /number|int/.test(problem.origin) ? `must be ${problem.minimum} or more.` : 'is empty.',
      );
    case 'too_big':
      return new InvalidCrawlOption(path, `must be ${problem.maximum} or less.`);
    default:
      return new InvalidCrawlOption(path, `${problem.message}.`);
  }
}

/** Checks the shape of a crawl's options and fills in the defaults. Messages never quote a value, which may be a secret. */
export async function checkOptions(input: unknown, defaults?: Partial<CrawlOptions>): Promise<CheckedOptions> {
  const { z } = await import('zod');
  const schema = fullOptionsSchema(z);
  const { error } = schema.safeParse(input, { jitless: true, reportInput: true });
  if (error) {
    // A misspelt key is the likely cause of a missing one.
    const problem = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0];
    throw mistakeOf(problem, [], Object.keys(schema.shape));
  }
  // The input is kept, and not zod's copy, which drops keys such as `__proto__` from a schema's fields.
  const given = Object.entries(input as CrawlOptions).filter(([, value]) => value !== undefined);
  return { ...DEFAULTS, ...defaults, ...(Object.fromEntries(given) as unknown as CrawlOptions) };
}
