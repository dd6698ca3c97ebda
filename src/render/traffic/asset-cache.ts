import { IN_WORKERD } from '../../in-workerd.js';
import type { Answer } from './answer.js';

const MAX_BYTES = (IN_WORKERD ? 8 : 64) * 2 ** 20;

/** For how many milliseconds a response may be used again: https://www.rfc-editor.org/rfc/rfc9111#section-4.2 */
function lifetimeOf({ status, headers }: Answer): number {
  const control = headers['cache-control'] ?? '';
  const varies = (headers.vary ?? '').replace(/accept-encoding|origin|user-agent|[\s,]/gi, '') !== '';
  if (status !== 200 || varies || /no-store|no-cache/i.test(control)) return 0;
  const maxAge = /(?:^|[\s,])max-age="?(\d+)/i.exec(control);
  if (maxAge) return (Number(maxAge[1]) - (Number(headers.age) || 0)) * 1000;
  const date = Date.parse(headers.date) || Date.now();
  return (
    (headers.expires ? Date.parse(headers.expires) - date : (date - Date.parse(headers['last-modified'])) / 10) || 0
  );
}

/** The scripts and styles that a site's pages share. An answered request never reaches the browser's own cache. */
export class AssetCache {
  /** The one used longest ago comes first. */
  readonly #entries = new Map<string, { answer: Answer; until: number }>();
  #bytes = 0;

  get(key: string): Answer | undefined {
    const entry = this.#entries.get(key);
    if (!entry || entry.until <= Date.now()) return undefined;
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return entry.answer;
  }

  put(key: string, answer: Answer): void {
    const lifetime = lifetimeOf(answer);
    if (lifetime <= 0 || sizeOf(key, answer) > MAX_BYTES / 2) return;
    this.#remove(key);
    this.#entries.set(key, { answer, until: Date.now() + lifetime });
    this.#bytes += sizeOf(key, answer);
    for (const oldest of this.#entries.keys()) {
      if (this.#bytes <= MAX_BYTES) break;
      this.#remove(oldest);
    }
  }

  #remove(key: string): void {
    const entry = this.#entries.get(key);
    if (entry) this.#bytes -= sizeOf(key, entry.answer);
    this.#entries.delete(key);
  }
}

const sizeOf = (key: string, { body }: Answer): number => key.length + body.length + 1024;
