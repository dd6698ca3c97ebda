import { expect, test } from 'vitest';
import { CrawlError, parseXml, select } from '../../src/index.js';
import { useChromium } from '../support/chromium.js';
import { chunked } from '../support/chunks.js';
import { describeWith } from '../support/requirements.js';
import { FUZZ, randomSources } from '../support/seeds.js';
import { mutated, randomSelector, randomXml } from '../support/soup.js';

async function outcome(read) {
  try {
    return (await read()).map((node) => node.outerHtml());
  } catch (error) {
    if (error instanceof CrawlError) return 'refused';
    throw error;
  }
}

test('damaged XML gives the same matches, or a typed error, whole and in chunks', FUZZ, async () => {
  for (const random of randomSources(6000)) {
    const bytes = mutated(random, randomXml(random));
    const selector = randomSelector(random);
    const options = { format: 'xml', onIssue: random() < 0.5 ? () => {} : undefined };
    const whole = await outcome(() => parseXml(bytes, options).findAll(selector));
    // A stream takes the first element for the only one at the top, as XML promises.
    if (whole !== 'refused' && parseXml(bytes, options).findAll(':root').length > 1) continue;
    const streamed = await outcome(() =>
      select(
        chunked(bytes, () => 1 + Math.floor(random() * 9)),
        selector,
        options,
      ).toArray(),
    );
    expect(streamed, JSON.stringify([Buffer.from(bytes).toString(), selector])).toEqual(whole);
  }
});

/** Runs both here and in the browser. */
function describeElements(elements) {
  return elements.map((element) => [
    element.tagName ?? element.tag,
    element.textContent ?? element.getText(),
    ['class', 'id', 'Href', 'n:a'].map((name) => element.getAttribute(name)),
  ]);
}

describeWith(['chromium'], 'XML beside Chromium', () => {
  const inChromium = useChromium();

  test('generated documents have the same elements, attributes and text', FUZZ, async () => {
    for (const random of randomSources(500)) {
      const xml = randomXml(random);
      const elements = `[...new DOMParser().parseFromString(${JSON.stringify(xml)}, 'text/xml').querySelectorAll('*')]`;
      expect(describeElements(parseXml(xml).findAll('*')), xml).toEqual(
        await inChromium(`(${describeElements})(${elements})`),
      );
    }
  });
});
