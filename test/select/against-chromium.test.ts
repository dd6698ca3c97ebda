import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { InvalidSelector, links, parseHtml, select } from '../../src/index.js';
import { useChromium } from '../support/chromium.js';
import { chunked, randomSizes, seededRandom } from '../support/chunks.js';
import { savedPages } from '../support/pages.js';
import { dataPath, describeWith } from '../support/requirements.js';
import { FUZZ, randomSources } from '../support/seeds.js';
import { mutated, randomSelector, tagSoup } from '../support/soup.js';

const SELECTORS = [
  'a[href]',
  'title',
  'p',
  'ul > li',
  'table > tbody > tr > td',
  'div p a',
  'h1, h2, h3',
  'h2 + p',
  'h2 ~ p',
  '.content',
  '#footer a',
  '[class*="nav"] li',
  'a[href^="http"]:not([rel])',
  'img[src$=".JPG" i]',
  'meta[name=description]',
  '[lang|=en]',
  'a[rel~=nofollow]',
  'li:first-child',
  'li:last-child > a',
  'tr:nth-child(even)',
  'p:nth-last-of-type(2)',
  'span:only-child',
  'li:nth-child(2 of [class])',
  'div:empty',
  'li:has(> a > img)',
  'div:has(+ script)',
  'p:not(:has(a))',
  ':is(ul, ol) :where(span, b)',
  ':root > * > script',
  'option:checked',
  'input:enabled',
  ':disabled',
  'h1:lang(de)',
  'li :link',
  'svg path',
  'body[class] h1',
  'noscript img',
  'form input[type=SUBMIT]',
  'b, i, font',
];

/** Runs in the browser: for each selector, the positions of its matches among all elements, or null if it is refused. */
function positionsInBrowser({ text, selectors }) {
  const document = new DOMParser().parseFromString(text, 'text/html');
  const positions = new Map([...document.querySelectorAll('*')].map((element, index) => [element, index]));
  const results = selectors.map((selector) => {
    try {
      return [...document.querySelectorAll(selector)].map((element) => positions.get(element));
    } catch {
      return null;
    }
  });
  return JSON.stringify({ results, html: document.documentElement.outerHTML });
}

function positionsHere(document, selectors) {
  const positions = new Map(document.findAll('*').map((element, index) => [element, index]));
  return selectors.map((selector) => {
    try {
      return document.findAll(selector).map((element) => positions.get(element));
    } catch (error) {
      if (error instanceof InvalidSelector) return null;
      throw error;
    }
  });
}

const digest = (nodes) =>
  nodes.reduce((hash, node) => hash.update(`${node.outerHtml()}\0`), createHash('md5')).digest('hex');

// The suite's answers to these are not a browser's, and the comparison with Chromium below covers them. Its pages have
// no doctype, so classes ignore case; and since Selectors Level 4 the root is the first of its siblings.
const OUTDATED = /^(div\.teST|\.cs \.a|:root:nth-.*\(n\))$/;

describeWith(['data'], 'the W3C selector suite', () => {
  test('every untagged case gives its matches, on the DOM and on the stream', async () => {
    let count = 0;
    for (const { html, cases } of JSON.parse(readFileSync(dataPath('selectors/css3-modsel.json'), 'utf8'))) {
      const document = parseHtml(html);
      for (const { selector, matches } of cases.filter(
        ({ tags, selector }) => !tags?.length && !OUTDATED.test(selector),
      )) {
        expect.soft(positionsHere(document, [selector]), selector).toEqual([matches]);
        expect
          .soft(digest(await select(chunked(html, 7), selector).toArray()), selector)
          .toBe(digest(document.findAll(selector)));
        count++;
      }
    }
    expect(count).toBe(439 - 6);
  });
});

describeWith(['data', 'chromium'], 'beside Chromium, on public data', () => {
  const inChromium = useChromium();

  test('every case of the W3C suite, tagged ones too, gives what Chromium gives', async () => {
    for (const { html, cases } of JSON.parse(readFileSync(dataPath('selectors/css3-modsel.json'), 'utf8'))) {
      const selectors = cases.map(({ selector }) => selector);
      const { results } = JSON.parse(await inChromium(positionsInBrowser, { text: html, selectors }));
      for (const [i, actual] of positionsHere(parseHtml(html), selectors).entries()) {
        expect.soft(actual, selectors[i]).toEqual(results[i]);
      }
    }
  });

  test('on every saved page, the tree and the matches of the stream, the DOM and Chromium are the same', {
    timeout: 600_000,
  }, async () => {
    for (const { name, bytes, encoding, text } of savedPages()) {
      const document = parseHtml(bytes, { encoding });
      const { results, html } = JSON.parse(await inChromium(positionsInBrowser, { text, selectors: SELECTORS }));
      expect.soft(document.find('html').outerHtml() === html, name).toBe(true);
      for (const [i, actual] of positionsHere(document, SELECTORS).entries()) {
        expect.soft(actual.join(), `${name}: ${SELECTORS[i]}`).toBe(results[i].join());
        const matches = await select(chunked(bytes, randomSizes(i, 20_000)), SELECTORS[i], { encoding }).toArray();
        expect.soft(digest(matches), `${name}: ${SELECTORS[i]} streamed`).toBe(digest(document.findAll(SELECTORS[i])));
      }
    }
  });

  test('on every saved page, the links are those of Chromium', async () => {
    const url = 'https://a.test/folder/page.html?q=1';
    for (const { name, text } of savedPages()) {
      const [hrefs, baseHref] = await inChromium((text) => {
        const document = new DOMParser().parseFromString(text, 'text/html');
        const all = (selector) => [...document.querySelectorAll(selector)].map((link) => link.getAttribute('href'));
        return [all('a[href], area[href]'), all('base[href]')[0] ?? ''];
      }, text);
      // Chromium's URL parser departs from the standard in what it escapes, so the runtime's is used.
      const expected = hrefs.flatMap((href) => URL.parse(href, new URL(baseHref, url))?.href ?? []);
      const found = await links(chunked(text, 4096), { url, encoding: 'utf-8' }).toArray();
      expect.soft(found.map((link) => link.url).sort(), name).toEqual(expected.sort());
    }
  });
});

// Chromium departs from the test suite's standard with these: it has processing instructions, drops a NUL before the
// body, closes more than the form at </form>, reopens no formatting after </body> and ends a head's noscript at <head>.
const CHROMIUM_DIFFERS = ['<?p>', '\0', 'template', 'body', 'html', 'head', 'foreignObject', 'form'];
/** Unquoted values, language ranges, a nested :has() and stray escapes are taken more freely than in CSS. */
const TAKEN_FREELY = /\[[^\]]*=(?![a-z]+\])|:lang\((?!de\))|:has\(.*:has\(|\\/s;

describeWith(['chromium'], 'beside Chromium, on tag soup', () => {
  const inChromium = useChromium();

  test('a damaged selector is refused by type, or gives the same matches', FUZZ, async () => {
    const text = tagSoup(seededRandom(3), 200, CHROMIUM_DIFFERS);
    for (const random of randomSources(100)) {
      const damaged = () =>
        Buffer.from(mutated(random, randomSelector(random, { without: [':contains(t)'] }))).toString();
      const selectors = Array.from({ length: 50 }, damaged);
      const { results } = JSON.parse(await inChromium(positionsInBrowser, { text, selectors }));
      for (const [i, actual] of positionsHere(parseHtml(text), selectors).entries()) {
        if (TAKEN_FREELY.test(selectors[i])) continue;
        if (actual !== null) expect.soft(actual, JSON.stringify(selectors[i])).toEqual(results[i]);
      }
    }
  });

  test('trees and matches are the same', FUZZ, async () => {
    for (const random of randomSources(1000)) {
      const text = tagSoup(random, 40, CHROMIUM_DIFFERS);
      const selectors = Array.from({ length: 10 }, () => randomSelector(random, { without: [':contains(t)'] }));
      const { results, html } = JSON.parse(await inChromium(positionsInBrowser, { text, selectors }));
      const document = parseHtml(text);
      expect.soft(document.find('html').outerHtml(), JSON.stringify(text)).toBe(html);
      if (document.find('html').outerHtml() !== html) continue;
      for (const [i, actual] of positionsHere(document, selectors).entries()) {
        expect.soft(actual, JSON.stringify([text, selectors[i]])).toEqual(results[i]);
      }
    }
  });
});
