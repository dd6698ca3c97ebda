import { extractMarkdown, parseHtml } from 'trawlet';
import { expect, test } from 'vitest';
import { render } from './round-trip.js';

const markdownOf = (html, options) => extractMarkdown(parseHtml(html, { url: 'https://a.test/d/' }), options);

test.each([
  [
    '<title>x</title><h1>A<br>b</h1><p>c<br>d<br><br>e</p><hr><h6>C#</h6>',
    '# A b\n\nc  \nd\n\ne\n\n---\n\n###### C\\#',
  ],
  ['<b> a </b><i>b</i> <s>c</s> <b>d <i>e</i></b> un<i>real</i>ly', '**a** *b* ~~c~~ **d _e_** un*real*ly'],
  ['<s>a</s><b>(b)</b>', '~~a~~(**b)**'],
  ['<b>Note:</b>text 中<b>「文」</b>字', '**Note**:text 中「**文**」字'],
  [
    '<a href="p (1)"> a <b>b</b></a>!<a href=/q><img src=i.png alt="[x]"></a>',
    '[a **b**](https://a.test/d/p%20\\(1\\))\\![![\\[x\\]](https://a.test/d/i.png)](https://a.test/q)',
  ],
  ['<a href=" JAVA\nscript:x()">a</a> <a href="data:text/html,x">b</a><a href=/empty></a><img src="data:,">', 'a b'],
  ['<a href=/p><h2>T</h2><p>d</p></a>', '## [T](https://a.test/p)\n\n[d](https://a.test/p)'],
  ['<code>a <b>*b*</b></code> <code>`c`</code> <kbd>d</kbd>', '`a *b*` `` `c` `` `d`'],
  ['<pre><code class="hljs language-js">```\n\n  a &lt; b\n</code></pre>', '````js\n```\n\n  a < b\n````'],
  [
    '<ol start=9><li>a<ul><li>b</ul><li><p>c<pre>d\n\n e</pre></ol>',
    '9. a\n   - b\n10. c\n\n    ```\n    d\n\n     e\n    ```',
  ],
  ['<ul><li>a</li><ul><li>b</ul><li></ul><ul><li>c</ul>', '- a\n  - b\n\n* c'],
  ['<ul><li><input type=checkbox checked> a<li><input type=checkbox>b</ul>', '- [x] a\n- [ ] b'],
  ['<blockquote><p>a<blockquote>b</blockquote></blockquote>', '> a\n>\n> > b'],
  [
    '<table><caption>T</caption><tr><th>a<th>b|c<tr><td colspan=2><p>1<p><code>2|3</code></table>',
    'T\n\n| a | b\\|c |\n| --- | --- |\n| 1<br>`2\\|3` |  |',
  ],
  ['<table><tr><td>1<td>2</table>', '|  |  |\n| --- | --- |\n| 1 | 2 |'],
  ['<table><tr><td><h1>Layout</h1><td>text</table>', '# Layout\n\ntext'],
  [
    'snake_case, AT&amp;T, a > b, 3.5 - 1, #1, https://a.test/a_b',
    'snake_case, AT&T, a > b, 3.5 - 1, #1, https://a.test/a_b',
  ],
])('%j becomes %j', (html, markdown) => {
  expect(markdownOf(html)).toBe(`${markdown}\n`);
});

test.each([
  '# a',
  '1. a',
  '2) a',
  '- a',
  '+',
  '> a',
  '---',
  '===',
  '*a* _b_ ~c~ `d`',
  '[a](b) ![c](d) [e]: f',
  '<script>x</script>',
  '&amp; &#35;',
  'a\\',
  '| a |',
  ':-:',
  '~~~',
])('the text %j stays text', (text) => {
  const html = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const paragraph = parseHtml(render(markdownOf(`<p>${html}<br>${html}`))).find('body > p:only-child');
  expect(paragraph.getText()).toBe(`${text}\n${text}`);
  expect(paragraph.findAll('*').map((node) => node.tag)).toEqual(['br']);
});

test('any node converts, without what is omitted', () => {
  const document = parseHtml('<p>no<article><a href=x>a</a><aside>no</aside>b</article>');
  expect(extractMarkdown(document.find('article'), { omit: 'aside', baseUrl: 'https://a.test/' })).toBe(
    '[a](https://a.test/x)\n\nb\n',
  );
  expect(markdownOf('<script>x</script>')).toBe('');
});
