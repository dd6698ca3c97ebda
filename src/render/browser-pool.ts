import { sleep } from '../http/abort.js';
import { retryDelay } from '../http/retry.js';
import { Browser } from './browser.js';
import { Slots } from './slots.js';
import type { Tab } from './tab.js';

/** The use of a tab, until `end`. */
export interface TabLease {
  browser: Browser;
  tab: Tab;
  /** A tab that is not `isSound` is closed. Resolves when it is, or when its hung browser has been ended. */
  end(isSound: boolean): Promise<void>;
}

const RESTARTS = 4;

/** Shares one browser among a bounded number of pages. It starts on first use and after a crash, and ends when idle. */
export class BrowserPool {
  readonly #open: () => Promise<Browser>;
  readonly #slots: Slots;
  #browser: Promise<Browser> | undefined;
  #closing: Promise<unknown> = Promise.resolve();
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(tabs: number, ...opening: Parameters<typeof Browser.open>) {
    this.#open = () => Browser.open(...opening);
    this.#slots = new Slots(tabs);
  }

  async lease(url: URL, signal: AbortSignal | undefined): Promise<TabLease> {
    await this.#slots.take(signal);
    clearTimeout(this.#idleTimer);
    let browser: Browser | undefined;
    try {
      browser = await this.#running();
      return this.#leaseOf(browser, await browser.takeTab(url));
    } catch (error) {
      this.#give(browser);
      throw error;
    }
  }

  /** Resolves when no process of the browser is left. */
  async close(): Promise<void> {
    clearTimeout(this.#idleTimer);
    const closing = this.#browser?.then((browser) => browser.close());
    this.#browser = undefined;
    this.#closing = Promise.allSettled([this.#closing, closing]).then(() => {});
    await this.#closing;
  }

  #leaseOf(browser: Browser, tab: Tab): TabLease {
    const end = async (isSound: boolean): Promise<void> => {
      if (isSound) browser.keepTab(tab);
      else await browser.closeTab(tab);
      this.#give(browser);
    };
    return { browser, tab, end };
  }

  async #running(): Promise<Browser> {
    const former = this.#browser;
    const hasCrashed = former !== undefined && (await former).isGone;
    if (hasCrashed && this.#browser === former) void this.close();
    this.#browser ??= this.#start(hasCrashed ? RESTARTS : 0).catch((error: unknown) => {
      this.#browser = undefined;
      throw error;
    });
    return this.#browser;
  }

  /** A browser elsewhere that has crashed may take a moment to come back. */
  async #start(retries: number): Promise<Browser> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#open();
      } catch (error) {
        if (attempt > retries) throw error;
        await sleep(retryDelay(attempt), undefined);
      }
    }
  }

  #give(browser: Browser | undefined): void {
    this.#slots.give();
    if (!browser || !this.#browser || !this.#slots.isUnused) return;
    this.#idleTimer = setTimeout(() => void this.close(), browser.idleMs);
    // Only Node and its like have this, and only they would wait for the timer.
    Object(this.#idleTimer).unref?.();
  }
}
