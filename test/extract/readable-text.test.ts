import { extractText, parseHtml, parseXml } from 'trawlet';
import { expect, test } from 'vitest';
import { readableLine } from '../../src/extract/readable-text.js';
import { compileSelector } from '../../src/select/selector.js';

test.each([
  ['<div><p>one</p><p>t<b>w</b>o<br>three</p><script>x</script></div>', 'one two three'],
  ['<p> 1&nbsp;299\n\t€ </p>', '1 299 €'],
  ['<table><tr><td>a<td>b<tr><td>c</table>', 'a b c'],
  ['a<button>b</button><select><option>c<option>d</select>', 'a b c d'],
  ['a<span hidden>x</span><i style="color:red; DISPLAY: none !important">x</i><!--x--><template>x</template>b', 'ab'],
  ['<p hidden=until-found>a</p><dialog>x</dialog><svg><title>x</title><text>b</text></svg>', 'a b'],
  ['<body style="display:none"><noscript>a</noscript>', 'a'],
])('%s reads as %j', (html, text) => {
  expect(readableLine(parseHtml(html))).toBe(text);
});

test('a hidden element that is asked for by name is read', () => {
  expect(readableLine(parseHtml('<p hidden>a <b>b</b>').find('p'))).toBe('a b');
});

test('markup that noscript holds as text is not read', () => {
  expect(readableLine(parseHtml('a<noscript><img src=x></noscript>', { scripting: true }))).toBe('a');
});

test('an omitted block still keeps the words around it apart', () => {
  const post = parseHtml('<div>a<blockquote>x</blockquote>b<sup>x</sup>c</div>').find('div');
  expect(readableLine(post, compileSelector('blockquote, sup'))).toBe('a bc');
});

test('in XML no name is special, and values stay apart', () => {
  expect(readableLine(parseXml('<item><title>a</title><script>b<i>c</i>d</script></item>'))).toBe('a bcd');
});

test('with line breaks, blocks are lines, cells have tabs between them, and pre is exact', () => {
  const html = `<title>x</title><h1>Title</h1><ul><li> a <li>b<br>c</ul><nav>x</nav>
    <table><tr><td>1<td><td>3<tr><td><td>5</table><pre>  if x:\n\n\n    y<br>z\n</pre>end`;
  expect(extractText(parseHtml(html), { omit: 'nav' })).toBe(
    'Title\n\na\nb\nc\n\n1\t\t3\n\t5\n\n  if x:\n\n\n    y\nz\n\nend',
  );
});
