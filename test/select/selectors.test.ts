import { describe, expect, test } from 'vitest';
import { InvalidSelector, parseHtml, SelectStream, select } from '../../src/index.js';
import { compileSelector } from '../../src/select/selector.js';
import { chunked, stalling } from '../support/chunks.js';

const textsOf = (nodes) => nodes.map((node) => node.getText()).join();

describe.each([
  ['the DOM', async (page, selector) => parseHtml(page).findAll(selector)],
  ['a stream', (page, selector) => select(chunked(page, 1), selector).toArray()],
])('on %s', (_, findAll) => {
  test.each([
    ['<p title="ü">😀&euro;\r\n</p>', 'p[title=ü]', '😀€\n'],
    ['<ul><li>a<li>b</ul>', 'ul > li', 'a,b'],
    ['<table><tr><td>7</table>', 'table > tbody > tr > td', '7'],
    ['<b><p>x</b>y</p>', 'p > b', 'x'],
    ['<p>a</p><!--><p>b</p><!-- c --!><p>c</p>', 'p', 'a,b,c'],
    ['<head><noscript><img></noscript></head><body class=x><a>link', 'body.x a', 'link'],
    ['Warning<html><head></head><body class=x>!', '.x', 'Warning!'],
    ['<table><tr><td>b</td><i>a</i></table>', 'i, td', 'a,b'],
    ['<template><p>a</p></template><p>b', 'p', 'b'],
    ['<i>1</i><b>2</b>', 'b, i, b', '1,2'],
    ['<p class="a:b 1" id="x y">1', '.a\\:b.\\31 #x\\ y', '1'],
    ['<p class="a&#98;">1', '.ab', '1'],
    ['<p class=Up id=Up>1', '.up#UP', '1'],
    ['<!doctype html><p class=Up>1<p class=up>2', '.up', '2'],
    ['<p class=Up>1', '[class=up]', ''],
    ['<ol type=A>1</ol><ol type=a>2</ol>', '[type=a]', '1,2'],
    ['<ol type=A>1</ol><ol type=a>2</ol>', '[type=a s]', '2'],
    ['<p title=AB>1<p title=É>2', '[title^=a i], [title=é i]', '1'],
    ['<p a="x-y">1<p a="x y">2<p a=x>3<p a=xy>4', '[a|=x]', '1,3'],
    ['<p a="x-y">1<p a="x y">2<p a="">3', '[a~=y], [a*=""], [a$=""], [a~="x y"]', '2'],
    ['<svg><foreignObject viewBox=1>1', 'foreignObject[viewBox]', '1'],
    ['<svg><foreignObject viewBox=1>1', 'foreignobject, [viewbox]', ''],
    ['<P DATA-X=1>1', 'P[Data-X]', '1'],
    ['<svg><a xlink:href=/>1</a></svg><a>2</a>', ':link', '1'],
    ['<p>one two</p><p>t<b>w</b>o</p><p>TWO</p>', 'p:contains(two)', 'one two,two'],
    ['<p>1) :-(</p>', 'p:contains("1)"):contains(":-(")', '1) :-('],
    ['<p>a, (b)</p>', 'p:contains("a, (b)")', 'a, (b)'],
    ['<p><!--c--></p><p> </p><p>x', 'p:empty + p', ' '],
    ['<li>1<li class=a>2<li>3<li class=a>4', ':nth-child(2 of .a), :nth-last-child(-n + 1 of :not(.a):is(li))', '3,4'],
    ['<select><option disabled>1<option>2<option>3</select>', ':checked', '2'],
    [
      '<select><option selected>1<option selected>2</select><select multiple><option selected>3<option selected>4',
      ':checked',
      '2,3,4',
    ],
    [
      '<fieldset disabled><legend><button>1</button></legend><legend><button>2</button></legend><button>3',
      'button:disabled',
      '2,3',
    ],
    ['<html lang=de-CH><p>1<p lang=en>2<p lang=dem>3', 'p:lang(DE)', '1'],
    ['<p>1', ':scope > body > p, a:hover, p::before', '1'],
    ['<frameset></frameset><noframes>1</noframes>', 'html > :last-child', '1'],
    ['<select><optgroup disabled><i><option>1</i></optgroup><option>2', 'option:enabled, :checked', '2'],
    ['<dt>a<dd>1<dt>b<dd>2', 'dt:has(+ dd:contains(2))', 'b'],
    ['<select><button><selectedcontent></button><option>X<option selected>Y', 'selectedcontent', 'Y'],
  ])('%s: %s', async (page, selector, expected) => {
    expect(textsOf(await findAll(page, selector))).toBe(expected);
  });

  test('long lists give the right positions', async () => {
    const page = Array.from({ length: 1000 }, (_, i) => (i % 2 ? `<dd>${i}` : `<dt class=c${i % 4}>${i}`)).join('');
    expect(textsOf(await findAll(page, ':nth-child(900), dd:nth-of-type(300), :nth-last-child(200 of .c0)'))).toBe(
      '200,599,899',
    );
    expect(
      textsOf(await findAll(`<dl>${page}</dl>`, 'dt:nth-child(401):has(~ :nth-child(600)), dd:nth-child(600)')),
    ).toBe('400,599');
    expect((await findAll(page, 'dd:nth-last-of-type(2n)')).length).toBe(250);
    expect((await findAll(page, ':first-child ~ dd:has(~ .c2)')).length).toBe(499);
  });
});

test("a node's queries see its ancestors, and a schema's do not", () => {
  const div = parseHtml('<main><div><p>1<b><p>2</div><hr><dl><dd>3</dl></main>').find('div');
  expect(textsOf(div.findAll('main p'))).toBe('1,2');
  expect(div.matches('main > :first-child')).toBe(true);
  expect(compileSelector('main p').findIn(div)).toBeNull();
  expect(textsOf(compileSelector('div > p:first-child, + hr + dl dd').findAllIn(div))).toBe('1,3');
  expect(['p', '+ a', ':scope + a + b c + d', '~ a'].map((text) => compileSelector(text).siblings)).toEqual([
    0,
    1,
    2,
    Infinity,
  ]);
});

test.each([
  ['', /empty/],
  ['a,', /empty/],
  ['a >', /nothing after it/],
  ['> a', /starts with a combinator/],
  ['a > > b', /successive/],
  ['a < b', /"<" is not supported/],
  ['[a', /terminate|expected/i],
  ['[a!=b]', /:not\(/],
  ['a..b', /no name after it/],
  ['#1a', /\[id="1a"\]/],
  ['[a]p', /must come first/],
  [':nope', /:nope is not a supported/],
  ['a::text', /::text is not supported/],
  [':not()', /nothing after it/],
  [':first-child(2)', /takes no argument/],
  [':nth-child(2x)', /not a position/],
  [':nth-child', /needs an argument/],
  [':nth-of-type(1 of a)', /does not take "of"/],
  [':is(> a)', /only :has/],
  ['dc|creator', /dc\\:creator/],
  ['//div[@id]', /XPath/],
  ['a {', /cannot be read/],
  [`${':not('.repeat(5000)}a${')'.repeat(5000)}`, /nested more than/],
])('a bad selector is refused before any byte is read (%#)', (selector, reason) => {
  const { stream, state } = stalling('<a>');
  for (const use of [
    () => select(stream, selector),
    () => new SelectStream(selector),
    () => parseHtml('').find(selector),
  ]) {
    expect(use).toThrow(InvalidSelector);
    expect(use).toThrow(reason);
  }
  expect([state.pulled, stream.locked]).toEqual([0, false]);
});
