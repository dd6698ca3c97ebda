import { cleanDom, extractForms, extractImages, extractLinks, extractTables, extractText, parseHtml } from 'trawlet';
import { expect, test } from 'vitest';
import { savedPages } from '../support/pages.js';
import { describeWith } from '../support/requirements.js';

const clean = (html, options) => cleanDom(parseHtml(html), options).find('body').innerHtml();

test.each([
  ['<div>\n <p>  a \n b </p>\n <p>c</p>\n</div>', '<div><p>a b</p> <p>c</p></div>'],
  ['<p><b>a </b> <i> b</i> <img src="x">  c</p>', '<p><b>a</b> <i>b</i> <img src="x"> c</p>'],
  ['<div>a<span> </span>b<div><p></p></div>c<i></i>d<!-- x -->e</div>', '<div>a b cde</div>'],
  ['<p>&nbsp;</p><p><span><b></b></span></p><p>x</p>', '<p>x</p>'],
  ['<p>ad</p><p>x</p><p> ad\n</p><p class="a">ad</p>', '<p>ad</p><p>x</p><p class="a">ad</p>'],
  ['<div><p>a</p><p>a</p></div><div>\n<p>a</p></div>', '<div><p>a</p></div>'],
  ['<div><p>ad</p>a<p>ad</p>b</div>', '<div><p>ad</p>a b</div>'],
])('%j is cleaned to %j', (html, cleaned) => {
  expect(clean(html)).toBe(cleaned);
});

test.each([
  '<pre>  a\n\n   <span> </span><div>b</div><div>b</div></pre><pre>a  b</pre><pre>a b</pre>',
  '<textarea> a  b </textarea><div style="white-space: pre-wrap">a  b</div>',
  '<p>&amp;lt;b&amp;gt; 1&nbsp;000</p>',
  '<table><tbody><tr><td></td><td></td></tr><tr><td></td><td></td></tr></tbody></table>',
  '<form><input><button></button><select><option></option><option></option></select><textarea></textarea></form>',
  '<p><img src="a"><br><br></p><hr><hr><video></video><iframe></iframe><svg><g></g></svg><a href="/x"></a>',
  '<p><span>★</span><span>★</span><span>★</span></p>',
  '<dl><dt>a</dt><dd>yes</dd><dt>b</dt><dd>yes</dd><dt>c</dt><dd></dd></dl>',
])('%j stays as it is', (html) => {
  expect(clean(html)).toBe(html);
});

test('each step can be switched off', () => {
  const html = '<p>a  b</p><p></p><p>a  b</p>';
  expect(clean(html, { collapseWhitespace: false })).toBe('<p>a  b</p>');
  expect(clean(html, { pruneEmpty: false })).toBe('<p>a b</p><p></p>');
  expect(clean(html, { dropDuplicates: false })).toBe('<p>a b</p><p>a b</p>');
});

test('cleaning one element changes nothing around it', () => {
  const document = parseHtml('<p>a<b>  b  </b>c  <i></i></p>');
  cleanDom(document.find('b'));
  expect(document.find('p').innerHtml()).toBe('a<b> b </b>c  <i></i>');
});

describeWith(['data'], 'on saved pages', () => {
  const words = (document) => extractText(document).split(/\s+/).filter(Boolean).join('\n');
  const facts = (document) => ({
    words: words(document),
    links: extractLinks(document),
    images: extractImages(document),
    entries: extractForms(document).map((form) => form.entries),
    tables: extractTables(document).filter((rows) => rows.length > 0),
  });

  test('collapsing and pruning keep every word, link, image, field and cell', () => {
    for (const { name, text } of savedPages()) {
      const document = parseHtml(text);
      const before = facts(document);
      expect.soft(facts(cleanDom(document, { dropDuplicates: false })), name).toEqual(before);
    }
  });
});
