import { effect, type Signal, signal } from '@preact/signals';

const FORMAT_VERSION = 1;

/** A signal that outlives a reload, but not its tab. */
export function savedSignal<T>(name: string, initial: T): Signal<T> {
  const key = `trawlet-${FORMAT_VERSION}-${name}`;
  const saved = sessionStorage.getItem(key);
  const state = signal<T>(saved === null ? initial : JSON.parse(saved));
  effect(() => sessionStorage.setItem(key, JSON.stringify(state.value)));
  return state;
}
