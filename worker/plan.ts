import { Client, type CrawlOptions, type CrawlPlan, crawlOptionsSchema, InvalidOption, planCrawl } from 'trawlet';
import * as z from 'zod';
import { browserOf } from './browser.js';
import { clientOptions } from './client.js';
import type { Env } from './env.js';
import { lazy } from './lazy.js';
import { DEFAULT_MAX_PAGES, MAX_BUFFER_BYTES, MAX_TIMEOUT_MS, PARSE_LIMITS } from './limits.js';
import { loadPatternCompiler } from './patterns.js';

/** Crawl options that have passed `checkOptions`, as the user wrote them. */
export type StoredOptions = Omit<CrawlOptions, 'fetch' | 'signal' | 'handler' | 'store'>;

export const optionsShape = lazy(() => crawlOptionsSchema(z));

export async function planOf(options: unknown): Promise<CrawlPlan> {
  const defaults = { maxPages: DEFAULT_MAX_PAGES, maxBufferBytes: MAX_BUFFER_BYTES, ...PARSE_LIMITS };
  return planCrawl(options, { compilePattern: await loadPatternCompiler(), defaults });
}

function findUnsupported(given: StoredOptions, { options }: CrawlPlan): string | undefined {
  const local = Object.keys(given).find((name) => !Object.hasOwn(optionsShape().shape, name));
  if (local) return `${local}: is only for the library and the command.`;
  if (!optionsShape().shape.render.safeParse(options.render).success) {
    return 'render: a Worker takes only "actions", "block", "tabs" (up to 16) and "maxWait" (up to 300,000).';
  }
  if (options.proxies?.length) return 'proxies: a Worker cannot send requests through a proxy.';
  if (options.verifyTls === false) return 'verifyTls: a Worker always checks certificates.';
  if (options.timeout > MAX_TIMEOUT_MS) return `timeout: must be ${MAX_TIMEOUT_MS} or less in a Worker.`;
  if ((options.maxBufferBytes ?? 0) > MAX_BUFFER_BYTES) {
    return `maxBufferBytes: must be ${MAX_BUFFER_BYTES} or less in a Worker.`;
  }
}

/** Throws for any mistake in a crawl's options that can be told before something is fetched. */
export async function checkOptions(options: unknown, env: Env): Promise<StoredOptions> {
  const plan = await planOf(options);
  const unsupported = findUnsupported(options as StoredOptions, plan);
  if (unsupported) throw new InvalidOption(unsupported);
  if (plan.render) browserOf(env);
  const client = new Client({ ...plan.options, origins: plan.origins, ...clientOptions(env) });
  for (const { url } of plan.starts) {
    if (!url.startsWith('http')) throw new InvalidOption('start: a Worker reads only http and https URLs.');
    await client.checkAddress(url);
  }
  return options as StoredOptions;
}
