import { chromium } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { chromiumPath } from './requirements.js';

const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** Starts a Chromium that can reach loopback only. */
export function launchChromium() {
  return chromium.launch({ executablePath: chromiumPath, args: OFFLINE_FLAGS });
}

/** A blank tab for the tests of the enclosing suite. Gives a function that evaluates code in it. */
export function useChromium() {
  let browser;
  let page;
  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage();
    await page.route('**/*', (route) => route.abort());
  });
  afterAll(() => browser?.close());
  return (code, argument) => page.evaluate(code, argument);
}
