// This code is sent to the browser as text, so it can use nothing from outside its function. It has methods and no
// named inner functions, since bundlers wrap those in a helper of their own.

/** What a page's scripts are up to. */
export interface Activity {
  readyState: DocumentReadyState;
  /** Short timers that have yet to fire. */
  timers: number;
  /** Counts the changes to elements and text. */
  changes: number;
  /** Whether a frame has been drawn since the last look, which is when a page learns what has come into view. */
  hasDrawn: boolean;
}

export const WATCHER_KEY = 'trawlet';

/** Runs before a page's own scripts, and beside them. */
export function installWatcher(key: string): void {
  // WebRTC sends UDP, which passes by both interception and proxies.
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);
  if (window !== window.top) return;

  const LONGEST_TIMER = 1000;
  // A callback that keeps being set is a clock or a poll, and not the page being built.
  const MOST_REPEATS = 3;
  const pending = new Set<unknown>();
  const repeats = new Map<string, number>();
  const nextFrame = window.requestAnimationFrame.bind(window);
  let changes = 0;
  let hasDrawn = false;
  let drawing = 0;

  for (const name of ['setTimeout', 'setInterval'] as const) {
    const start = window[name].bind(window);
    Reflect.set(window, name, (callback: unknown, delay = 0, ...rest: unknown[]) => {
      if (typeof callback !== 'function' || !(delay <= LONGEST_TIMER)) return start(callback as string, delay, ...rest);
      const kind = `${delay} ${Function.prototype.toString.call(callback).slice(0, 200)}`;
      const id = start(() => {
        pending.delete(id);
        repeats.set(kind, (repeats.get(kind) ?? 0) + 1);
        callback.apply(window, rest);
      }, delay);
      if ((repeats.get(kind) ?? 0) < MOST_REPEATS) pending.add(id);
      return id;
    });
  }
  for (const name of ['clearTimeout', 'clearInterval'] as const) {
    const clear = window[name].bind(window);
    Reflect.set(window, name, (id: number) => {
      pending.delete(id);
      clear(id);
    });
  }
  new MutationObserver(() => changes++).observe(document, { childList: true, characterData: true, subtree: true });

  const watcher = {
    look(): Activity {
      if (drawing === 0) watcher.awaitFrame();
      return { readyState: document.readyState, timers: pending.size, changes, hasDrawn };
    },
    awaitFrame(): void {
      const turn = ++drawing;
      hasDrawn = false;
      nextFrame(() =>
        nextFrame(() => {
          hasDrawn ||= turn === drawing;
        }),
      );
    },
    /** Forgets what went before an action. */
    reset(): void {
      pending.clear();
      repeats.clear();
      drawing = 0;
    },
  };
  Object.defineProperty(window, Symbol.for(key), { value: watcher });
}
