import fc from 'fast-check';
import { parseHtml } from 'trawlet';
import { expect, test } from 'vitest';
import { savedPages } from '../../support/pages.js';
import { describeWith } from '../../support/requirements.js';
import { roundTrip } from './round-trip.js';

const INLINE = ['b', 'i', 's', 'code', 'a href="/a_(b)|*"'];
const BLOCK = ['p', 'h2', 'ul', 'ol', 'ol start=3', 'li', 'blockquote', 'pre', 'table', 'tr', 'td', 'th'];
const TEXT = [
  ...'ab1 \n\t*_`~\\[]()!#-+=|:.>^;"€😀「',
  '&lt;',
  '&amp;',
  'amp;',
  '&nbsp;',
  'http://a.test/',
  'www.',
  'a@b.test',
  '```',
  '1. ',
  '---',
  ']:',
];
const tags = (names) => names.flatMap((name) => [`<${name}>`, `</${name.split(' ')[0]}>`]);

test.each([
  ['inline', tags(INLINE)],
  ['block', [...tags(INLINE), ...tags(BLOCK), '<hr>', '<table><tr><th>', '<ul><li>']],
])('generated %s markup keeps its words and code when its Markdown is rendered', (_, markup) => {
  const piece = fc.oneof(
    fc.constantFrom(...markup, '<br>', '<img src=i alt="*]">'),
    fc.constantFrom(...TEXT),
    fc.constantFrom('a', ' '),
  );
  const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
    const { before, after, markdown } = roundTrip(parseHtml(pieces.join(''), { url: 'https://a.test/' }));
    expect(after, markdown).toEqual(before);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

describeWith(['data'], 'on saved pages', () => {
  test.each(savedPages())('every word and code block of $name comes back from Markdown, and no HTML', ({ text }) => {
    const document = parseHtml(text, { url: 'https://a.test/' });
    const { before, after, rendered } = roundTrip(document);
    expect(after).toEqual(before);
    const written =
      'h1,h2,h3,h4,h5,h6,p,br,hr,a,img,em,strong,del,code,pre,ul,ol,li,input,blockquote,table,thead,tbody,tr,th,td';
    expect(rendered.findAll(`body :not(${written})`)).toEqual([]);
  });
});
