import { type Refusal, refuse } from './api-error.js';
import type { StoredOptions } from './plan.js';

/** Options that are stored and never sent back. */
const SECRET_OPTIONS = ['headers', 'cookies', 'params'] as const;

/** The secret options that hold something. An empty one is how a client removes it. */
export const secretsIn = (options: StoredOptions): (typeof SECRET_OPTIONS)[number][] =>
  SECRET_OPTIONS.filter((name) => Object.keys(options[name] ?? {}).length > 0);

/** Removes the `user:password@` of every URL in some JSON data. */
export function withoutPasswords<T>(data: T): T {
  return JSON.parse(JSON.stringify(data), (_key, value) =>
    typeof value === 'string' ? value.replace(/^(\s*(?:https?|wss?):\/\/)[^/?#]*@/i, '$1') : value,
  );
}

/**
 * A client cannot send back secrets that it was never shown, so new options that leave them out keep the old ones.
 * With other start URLs that would hand them to another site.
 */
export function keepingSecretOptions(stored: StoredOptions, changed: StoredOptions): StoredOptions | Refusal {
  const kept = secretsIn(stored).filter((name) => changed[name] === undefined);
  const secrets = Object.fromEntries(kept.map((name) => [name, stored[name]]));
  const startIsAsShown = JSON.stringify(withoutPasswords(stored.start)) === JSON.stringify(changed.start);
  if (startIsAsShown) return { ...changed, ...secrets, start: stored.start };
  if (kept.length === 0 || JSON.stringify(stored.start) === JSON.stringify(changed.start)) {
    return { ...changed, ...secrets };
  }
  return refuse('invalid_request', `options.${kept[0]}: "start" has changed, so send it again, or {} to remove it.`);
}

/** A URL that is sent back as it was shown keeps the password that was left out of it. */
export const keepingPassword = (stored: string | undefined, changed: string): string =>
  stored !== undefined && withoutPasswords(stored) === changed ? stored : changed;

export function createWebhookSecret(): string {
  return `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))))}`;
}
