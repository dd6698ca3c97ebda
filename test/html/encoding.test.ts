import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { InvalidOption, ParserError, parseHtml, select } from '../../src/index.js';
import { decodeDocument } from '../../src/select/document-parser.js';
import { StreamMatcher } from '../../src/select/stream-matcher.js';
import { CHUNKINGS, chunked, cut, stalling } from '../support/chunks.js';
import { dataPath, describeWith } from '../support/requirements.js';

const latin1 = (text) => Buffer.from(text, 'latin1');
const header = (charset) => ({ contentType: `text/html; charset=${charset}` });

async function paragraph(bytes, size, options) {
  const [match] = await select(chunked(bytes, size), 'p', options).toArray();
  return match.getText();
}

describeWith(['data'], 'the html5lib encoding suite', () => {
  // The suite expects windows-1252 of a page that declares nothing, where Trawlet's default is UTF-8.
  test.each(CHUNKINGS)('every case gives its encoding, %s', (_, size) => {
    const cases = readdirSync(dataPath('html5lib/encoding')).flatMap((name) => [
      ...readFileSync(dataPath('html5lib/encoding', name), 'latin1').matchAll(/#data\n(.*?)\n#encoding\n(\S+)/gs),
    ]);
    expect(cases.length).toBe(82);
    for (const [, input, expected] of cases) {
      const matcher = new StreamMatcher([], { defaultEncoding: 'windows-1252' });
      for (const chunk of cut(latin1(input), size)) matcher.write(chunk);
      matcher.end();
      expect.soft(matcher.encoding, input.slice(0, 300)).toBe(expected.toLowerCase());
    }
  });
});

describe.each(CHUNKINGS)('a page read %s', (_, size) => {
  const longComment = `<!--${'x'.repeat(1500)}-->`;
  test.each([
    ['a byte order mark beats the header', '\xef\xbb\xbf<p>\xc3\xa9', header('koi8-r'), 'é'],
    ['the header beats a meta element', '<meta charset=utf-8><p>\xc4\xe0', header('"windows-1251"'), 'Да'],
    ['a repeated header counts', '<p>\xc4', header('cp1251, text/html; charset=cp1251'), 'Д'],
    ['iso-8859-1 means windows-1252', '<p>\x93\x805\x94', header('iso-8859-1'), '“€5”'],
    ['an unknown label in the header is passed over', '<meta charset=cp1251><p>\xc4\xe0', header('none'), 'Да'],
    ['a late meta in the head counts', `<head>${longComment}<meta charset=windows-1251><p>\xc4\xe0`, {}, 'Да'],
    [
      'a meta after a tracking pixel counts',
      `<noscript><img></noscript>${longComment}<meta charset=cp1251><p>\xc4`,
      {},
      'Д',
    ],
    ['a meta deep in the body does not count', `<p>\xc3\xa9</p>${longComment}<meta charset=cp1251>`, {}, 'é'],
    ['no declaration means UTF-8', '<p>\xf0\x9f\x98\x80', {}, '😀'],
    ['defaultEncoding serves a page that declares none', '<p>\xe9', { defaultEncoding: 'latin1' }, 'é'],
    ['a declaration beats defaultEncoding', '<meta charset=utf8><p>\xc3\xa9', { defaultEncoding: 'latin1' }, 'é'],
    [
      'the encoding option beats the page',
      '<meta charset=utf8><p>\xe9',
      { ...header('koi8-r'), encoding: 'latin1' },
      'é',
    ],
    ['UTF-16 is read by its mark', '\xff\xfe<\0p\0>\0<\x04', {}, 'м'],
    ['a markup byte inside a Shift_JIS character is not markup', '<meta charset=sjis><p>\x83\x5c', {}, 'ソ'],
    ['ISO-2022-JP may hide "<" in a character', '<p>\x1b$B<!\x1b(B</p><meta charset=iso-2022-jp>', {}, '次'],
    ['extended EUC-KR is decoded', '<p>\x8c\x63', header('euc-kr'), '똠'],
    ['iso-8859-16 is known', '<p>\xaa', header('iso-8859-16'), 'Ș'],
  ])('%s', async (_, page, options, expected) => {
    expect(await paragraph(latin1(page), size, options)).toBe(expected);
  });

  test.each(['<p>caf\xe9 \xe9', '<p>cut \xc3', '<p>\xed\xa0\x80'])(
    'bytes that are not UTF-8 are one issue: %j',
    async (page) => {
      const issues = [];
      expect(await paragraph(latin1(page), size, { onIssue: (issue) => issues.push(issue) })).toContain('\uFFFD');
      expect(issues).toEqual([{ code: 'encoding', message: expect.stringContaining('defaultEncoding') }]);
      await expect(paragraph(latin1(page), size, {})).rejects.toThrow(ParserError);
    },
  );
});

test('a title before a late meta is read in the declared encoding', () => {
  const page = latin1(`<title>\xc4\xe0</title><!--${'x'.repeat(70_000)}--><meta charset=windows-1251>`);
  expect(parseHtml(page).find('title').getText()).toBe('Да');
  expect(decodeDocument(page)).toMatchObject({ text: expect.stringContaining('Да'), encoding: 'windows-1251' });
});

test('a string is not decoded again by its meta element', () => {
  expect(parseHtml('<meta charset=windows-1251><p>é').getText()).toBe('é');
});

test('ASCII flows while the encoding is still open', async () => {
  const { value } = await select(stalling('<body><p>a</p>').stream, 'p').next();
  expect(value.getText()).toBe('a');
});

test('an unknown encoding option is refused by name', () => {
  expect(() => parseHtml('', { encoding: 'klingon' })).toThrow(InvalidOption);
  expect(() => parseHtml('', { defaultEncoding: 'klingon' })).toThrow(/"defaultEncoding": "klingon"/);
});
