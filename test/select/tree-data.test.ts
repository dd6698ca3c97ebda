import { parseHtml, parseXml, treeFromData, treeToData } from 'trawlet';
import { expect, test } from 'vitest';
import { savedPages } from '../support/pages.js';
import { describeWith } from '../support/requirements.js';

const throughJson = (document) => treeFromData(JSON.parse(JSON.stringify(treeToData(document))));

test('a tree that markup cannot hold comes back the same', () => {
  const document = parseHtml('<p>a</p>');
  document.find('p').appendChild(parseHtml('<div>b</div>').find('div'));
  expect(parseHtml(document.outerHtml()).find('p > div')).toBeNull();
  expect(throughJson(document).find('p > div').getText()).toBe('b');
});

test('templates, comments, namespaces, odd attributes and quirks are kept', () => {
  const document = parseHtml('<!--c--><p class=Big __proto__=x><template><b>t</b></template><svg><clipPath/></svg>');
  const copy = throughJson(document);
  expect(copy.outerHtml()).toBe(document.outerHtml());
  expect([copy.find('b'), copy.find('clipPath').namespace, copy.find('.big').tag]).toEqual([null, 'svg', 'p']);
  expect(throughJson(parseXml('<Feed><Item ID="1"/></Feed>')).outerHtml()).toBe('<Feed><Item ID="1"/></Feed>');
});

test('20,000 nested elements overflow no stack', () => {
  expect(throughJson(parseHtml(`${'<div>'.repeat(20_000)}x`)).findAll('div')).toHaveLength(20_000);
});

describeWith(['data'], 'saved pages', () => {
  test('come back with the same markup', () => {
    for (const { name, text } of savedPages().filter((_, index) => index % 5 === 0)) {
      const document = parseHtml(text);
      expect(throughJson(document).outerHtml() === document.outerHtml(), name).toBe(true);
    }
  });
});
