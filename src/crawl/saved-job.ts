import { InvalidOption } from '../errors.js';
import type { OutputJob } from '../export/output.js';
import { digest } from './digest.js';
import type { CrawlPlan } from './plan.js';
import { type CrawlStore, readValue } from './store/store.js';

/** What a store knows of the job that it was started for. It holds no option's value, as some are secret. */
export interface SavedJob extends OutputJob {
  /** A digest of each option that decides the result. */
  digests: Record<string, string>;
  /** A digest of the user's own cookies. */
  cookies: string;
}

const JOB_SHELF = 'job';

/** The other options say how fast, how safely or to where, and may change from one run to the next. */
const DECISIVE = [
  ...[
    'scope',
    'include',
    'exclude',
    'types',
    'excludeTypes',
    'assets',
    'dropParams',
    'external',
    'maxPages',
    'maxBytes',
  ],
  ...['robots', 'sitemaps', 'acceptStatus', 'expect', 'rewrite', 'content', 'links', 'kinds', 'next', 'handler'],
  ...['encoding', 'defaultEncoding', 'scripting', 'mirror', 'markdown', 'select', 'omit'],
];

function digestOf(value: unknown): string {
  const text = JSON.stringify(value ?? false, (_, part) =>
    part instanceof RegExp || typeof part === 'function' ? String(part) : part,
  );
  return digest(text);
}

function describe({ options, starts, depth, tables, render }: CrawlPlan, id: string): SavedJob {
  const decisive = {
    ...Object.fromEntries(DECISIVE.map((name) => [name, Reflect.get(options, name)])),
    start: starts,
    render: render && [render.actions, render.block],
    depth,
    tables: Object.entries(options.tables ?? {}).map(([name, { match, schema, key }]) => [name, match, schema, key]),
  };
  const cookieHeaders = Object.entries(options.headers ?? {}).filter(([name]) => name.toLowerCase() === 'cookie');
  return {
    id,
    tables: Object.fromEntries(tables.map(({ name, key, columns }) => [name, { key, columns }])),
    digests: Object.fromEntries(Object.entries(decisive).map(([name, value]) => [name, digestOf(value)])),
    cookies: digestOf([options.cookies, cookieHeaders]),
  };
}

/** The job that a store holds, if it holds one. */
export function readSavedJob(store: CrawlStore): SavedJob | undefined {
  return readValue<SavedJob>(store, JOB_SHELF);
}

/** Starts a job in a store, or checks that it is the one there. `freshCookies` tells that the user has brought new ones. */
export function claimJob(plan: CrawlPlan, store: CrawlStore): { job: SavedJob; freshCookies: boolean } {
  const { state: place = 'The store', resume } = plan.options;
  const saved = readSavedJob(store);
  const job = describe(plan, saved?.id ?? crypto.randomUUID());
  if (saved && !resume) {
    throw new InvalidOption(
      `${place} holds a crawl already. Go on with it (--resume, or resume: true), or delete it to start anew.`,
    );
  }
  const changed = Object.keys(job.digests).filter((name) => saved && saved.digests[name] !== job.digests[name]);
  if (changed.length > 0) {
    const names = changed.map((name) => `"${name}"`).join(', ');
    throw new InvalidOption(
      `${place} holds a crawl with another value for ${names}. Resume it as it was started, or start anew.`,
    );
  }
  store.put(JOB_SHELF, 1, job);
  return { job, freshCookies: saved !== undefined && saved.cookies !== job.cookies };
}
