import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { startShop } from '../../../examples/shop/server.js';
import { launchChromium } from '../../support/chromium.js';
import { eventually } from '../support/service.js';

const isLoopback = (url) => new URL(url).hostname === '127.0.0.1';

export const csvLines = ({ text }) => text.trimEnd().split('\r\n');

export async function openShop(options) {
  const shop = await startShop(options);
  onTestFinished(shop.close);
  return shop;
}

/** What a user can do in a tab of the studio. */
function controlsOf(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const frame = page.frameLocator('iframe');
  /** The frame takes no pointer, so the mouse goes to where the element is seen. */
  const pointAt = async (selector) => {
    const element = frame.locator(selector).first();
    await element.waitFor();
    const box = await element.evaluate((own) => {
      const range = new Range();
      range.selectNodeContents(own);
      return (range.getClientRects()[0] ?? own.getBoundingClientRect()).toJSON();
    });
    const outer = await page.locator('iframe').evaluate((own) => {
      const { x, y, width } = own.getBoundingClientRect();
      return { x, y, scale: width / own.clientWidth };
    });
    await page.mouse.move(
      outer.x + (box.x + box.width / 2) * outer.scale,
      outer.y + (box.y + box.height / 2) * outer.scale,
    );
  };
  const shown = () => page.locator('.preview[aria-busy=false]').waitFor();
  return {
    page,
    frame,
    button,
    pointAt,
    shown,
    async open(url) {
      await page.getByLabel('Page address').fill(url);
      await button('Open page').click();
      await shown();
    },
    async pick(selector) {
      await pointAt(selector);
      await page.mouse.down();
      await page.mouse.up();
    },
    /** Expects the table of records to come to this: its heading first, and no row numbers. */
    table: () =>
      eventually(() =>
        page
          .locator('.records tr')
          .evaluateAll((rows) => rows.map((row) => [...row.cells].slice(1).map((cell) => cell.textContent))),
      ),
    see: (text) => page.getByText(text).first().waitFor(),
    async runToCsv() {
      await button('Run').click();
      await button('Run now').click();
      await page.getByText('Done', { exact: true }).waitFor();
      return csvLines(await this.download('Download CSV'));
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent('download'), button(name).click()]);
      const path = await file.path();
      return { name: file.suggestedFilename(), path, text: readFileSync(path, 'utf8').replace(/^\uFEFF/, '') };
    },
  };
}

/** Gives a function that opens the studio in a new tab, signed in. An error in its code fails the test. */
export function useStudio(worker) {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  return async ({ path = `/#token=${worker.token}`, ...options } = {}) => {
    const context = await browser.newContext({ viewport: { width: 1400, height: 1100 }, ...options });
    const errors = [];
    /** What the browser has asked for. */
    const requests = [];
    onTestFinished(async ({ task }) => {
      if (task.result.state === 'fail') console.log(await page.locator('body').innerText(), worker.output());
      await context.close();
      expect(errors).toEqual([]);
    });
    // Saved pages name real hosts. Neither the browser nor the Worker may call them.
    await context.route('**/*', (route) => {
      const url = new URL(route.request().url());
      requests.push(url.href);
      return isLoopback(url) && isLoopback(url.searchParams.get('url') ?? url) ? route.continue() : route.abort();
    });
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    page.on('pageerror', (error) => errors.push(error.stack));
    await page.goto(worker.url + path);
    return { ...controlsOf(page), requests };
  };
}
