const watchers = new WeakMap<AbortSignal, Set<(reason: unknown) => void>>();

/**
 * Calls `onAbort` when the signal fires, until the returned function is called. All watchers of a signal share one
 * listener, because Node warns of a leak from the eleventh on.
 */
export function watchSignal(signal: AbortSignal, onAbort: (reason: unknown) => void): () => void {
  const watching = watchers.get(signal) ?? listenTo(signal);
  watching.add(onAbort);
  return () => watching.delete(onAbort);
}

function listenTo(signal: AbortSignal): Set<(reason: unknown) => void> {
  const watching = new Set<(reason: unknown) => void>();
  watchers.set(signal, watching);
  signal.addEventListener('abort', () => {
    for (const onAbort of watching) onAbort(signal.reason);
  });
  return watching;
}

/** A longer timer would fire at once. */
export const MAX_TIMER = 2 ** 31 - 1;

export function sleep(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const timer = setTimeout(
      () => {
        unwatch?.();
        resolve();
      },
      Math.min(milliseconds, MAX_TIMER),
    );
    const unwatch =
      signal &&
      watchSignal(signal, (reason) => {
        clearTimeout(timer);
        reject(reason);
      });
  });
}
