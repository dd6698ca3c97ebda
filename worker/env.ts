import { ApiError } from './api-error.js';
import { MOST_FETCHERS } from './limits.js';
import type { CrawlObject } from './objects/crawl.js';
import type { FetcherObject } from './objects/fetcher.js';
import type { RegistryObject } from './objects/registry.js';
import type { WebhookObject } from './objects/webhook.js';

/** An object as its callers see it: every method is asynchronous. */
export type Remote<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

interface Namespace<T> {
  getByName(name: string): Remote<T>;
}

/** Cloudflare's browser binding. */
export interface BrowserBinding {
  fetch(url: string, init?: RequestInit): Promise<Response>;
}

/** The bindings and settings that the service reads. */
export interface Env {
  TRAWLET_REGISTRY: Namespace<RegistryObject>;
  TRAWLET_CRAWLS: Namespace<CrawlObject>;
  TRAWLET_FETCHERS: Namespace<FetcherObject>;
  TRAWLET_WEBHOOKS: Namespace<WebhookObject>;
  BROWSER?: BrowserBinding;
  /** The DevTools address of a browser, which is used in place of the binding. */
  BROWSER_URL?: string;
  API_TOKEN?: string;
  ALLOW_PRIVATE_HOSTS?: string | boolean;
  MAX_FETCHERS?: string | number;
  MAX_RUNNING_CRAWLS?: string | number;
  RETENTION_DAYS?: string | number;
  SUBREQUEST_BUDGET?: string | number;
}

// One invocation may call every fetcher, or every running crawl, so both stay below the free plan's 50 subrequests.
const NUMBER_SETTINGS = {
  MAX_FETCHERS: { fallback: 8, min: 1, max: MOST_FETCHERS },
  MAX_RUNNING_CRAWLS: { fallback: 10, min: 1, max: 40 },
  RETENTION_DAYS: { fallback: 7, min: 0, max: 3650 },
  SUBREQUEST_BUDGET: { fallback: 50, min: 50, max: 10_000 },
};

type NumberSetting = keyof typeof NUMBER_SETTINGS;

export function setting(env: Env, name: NumberSetting): number {
  const { fallback, min, max } = NUMBER_SETTINGS[name];
  const value = env[name] === undefined || env[name] === '' ? fallback : Number(env[name]);
  if (value >= min && value <= max) return value;
  throw new ApiError('not_configured', `The setting ${name} must be a number from ${min} to ${max}.`);
}

/** Throws for a bad setting, so that it is met by a request and not later by an alarm that nobody watches. */
export function checkSettings(env: Env): void {
  for (const name of Object.keys(NUMBER_SETTINGS)) setting(env, name as NumberSetting);
}

export const allowsPrivateHosts = (env: Env): boolean => String(env.ALLOW_PRIVATE_HOSTS) === 'true';

/** A stub breaks for good after an exception, so each use takes a new one. */
export const registryOf = (env: Env): Remote<RegistryObject> => env.TRAWLET_REGISTRY.getByName('registry');
