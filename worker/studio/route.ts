import { signal } from '@preact/signals';
import { token } from './service/api.js';

/** The parts of the address after `#/`: none for the builder, `jobs`, `runs`, or `runs` and an id. */
export const route = signal<string[]>([]);

export function goTo(...parts: string[]): void {
  location.hash = `/${parts.join('/')}`;
}

function readAddress(): void {
  const given = /^#token=(.+)/.exec(location.hash)?.[1];
  if (given) {
    token.value = new URLSearchParams(`token=${given}`).get('token');
    // The token must not stay in the address bar or in the history.
    history.replaceState(null, '', location.pathname);
  }
  route.value = location.hash.match(/[\w-]+/g) ?? [];
}

export function followAddress(): void {
  readAddress();
  addEventListener('hashchange', readAddress);
}
