import { expect, test } from 'vitest';
import { TokenizerStream } from '../../src/index.js';
import { cut, readAll } from '../support/chunks.js';

const batchesOf = (page, size, options) =>
  readAll(ReadableStream.from(cut(page, size)).pipeThrough(new TokenizerStream(options)));

test('every kind of token comes out, a batch for each chunk', async () => {
  expect(await batchesOf('<!DOCTYPE html><!--c--><A HREF="?a&amp;b"/>&lt;</A>', 23)).toEqual([
    [
      { type: 'doctype', name: 'html', publicId: null, systemId: null, forceQuirks: false },
      { type: 'comment', text: 'c' },
    ],
    [{ type: 'startTag', name: 'a', attributes: { href: '?a&b' }, selfClosing: true }],
    [
      { type: 'text', text: '<' },
      { type: 'endTag', name: 'a' },
    ],
  ]);
});

test.each([
  ['<script>a<b>&lt;</script>', 'a<b>&lt;'],
  ['<style><b></style>', '<b>'],
  ['<title><b>&lt;</title>', '<b><'],
  ['<svg><title><b>x</b></title><![CDATA[<y>]]></svg>', 'x<y>'],
  ['<p>😀&euro;\r\n&#x0000000000000000000000000000000000000000041;', '😀€\nA'],
])('the text of %s is the same wherever the chunks are cut', async (page, expected) => {
  for (const size of [1, 2, 3, 5, Infinity]) {
    const tokens = (await batchesOf(page, size, { encoding: 'utf-8' })).flat();
    expect(tokens.map((token) => token.text ?? '').join('')).toBe(expected);
  }
});
