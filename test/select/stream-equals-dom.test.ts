import { expect, test } from 'vitest';
import { links, parseHtml, select } from '../../src/index.js';
import { chunked } from '../support/chunks.js';
import { FUZZ, randomSources } from '../support/seeds.js';
import { randomSelector, tagSoup } from '../support/soup.js';

const ROUNDS = 8000;
const markupOf = (nodes) => nodes.map((node) => node.outerHtml());

async function streamed(page, selector, size, options) {
  try {
    return markupOf(await select(chunked(page, size), selector, { encoding: 'utf-8', ...options }).toArray());
  } catch (error) {
    if (error.code === 'late_change') return null;
    throw error;
  }
}

function* cases(without) {
  for (const random of randomSources(ROUNDS)) {
    const page = tagSoup(random, 5 + random() * 50, without);
    const largest = random() < 0.3 ? 1 : 24;
    yield { page, selector: randomSelector(random), size: () => 1 + Math.floor(random() * largest) };
  }
}

test('streaming gives the matches of the DOM, for any tag soup, selector and chunking', FUZZ, async () => {
  let matches = 0;
  for (const { page, selector, size } of cases(['html', 'body'])) {
    const expected = markupOf(parseHtml(page).findAll(selector));
    expect(await streamed(page, selector, size), JSON.stringify({ page, selector })).toEqual(expected);
    matches += expected.length;
  }
  expect(matches).toBeGreaterThan(ROUNDS);
});

test(
  'with repeated html and body tags, streaming gives the matches of the DOM or says that it cannot',
  FUZZ,
  async () => {
    let refusals = 0;
    let rounds = 0;
    for (const { page, selector, size } of cases([])) {
      const actual = await streamed(page, selector, size);
      rounds++;
      if (actual === null) refusals++;
      else expect(actual, JSON.stringify({ page, selector })).toEqual(markupOf(parseHtml(page).findAll(selector)));
    }
    expect(refusals).toBeLessThan(rounds / 100);
  },
);

test(
  'with every hold let go at once, streaming gives the same matches in some order, or says that it cannot',
  FUZZ,
  async () => {
    let answers = 0;
    for (const { page, selector, size } of cases([])) {
      const actual = await streamed(page, selector, size, { maxHoldBytes: 0 });
      if (actual === null) continue;
      expect(actual.sort(), JSON.stringify({ page, selector })).toEqual(
        markupOf(parseHtml(page).findAll(selector)).sort(),
      );
      answers++;
    }
    expect(answers).toBeGreaterThan(ROUNDS * 0.8);
  },
);

test(
  'with holds that end in mid-page, streaming gives the same matches in some order, or says that it cannot',
  FUZZ,
  async () => {
    // Holds are measured in kilobytes, so each tag is followed by one.
    const padding = `<!--${' '.repeat(1020)}-->`;
    const unpadded = (markups) => markups.map((markup) => markup.replaceAll(padding, '')).sort();
    for (const random of randomSources(ROUNDS / 2)) {
      const page = `<body>${tagSoup(random, 20, ['html', 'body', 'frameset', '<!--', '<'])}`.replaceAll(
        />(?=<)/g,
        `>${padding}`,
      );
      const selector = randomSelector(random, { depth: 1 });
      const actual = await streamed(page, selector, 1030, { maxHoldBytes: random() * 6000 });
      const expected = markupOf(parseHtml(page).findAll(selector));
      if (actual !== null)
        expect(unpadded(actual), JSON.stringify([unpadded([page]), selector])).toEqual(unpadded(expected));
    }
  },
);

test('links, which keeps no tree, finds as many links as the DOM has', FUZZ, async () => {
  for (const { page, size } of cases(['frameset'])) {
    const found = await links(chunked(page, size), { url: 'https://a.test/' }).toArray();
    expect(found.length, JSON.stringify(page)).toBe(parseHtml(page).findAll('a[href]').length);
  }
});
