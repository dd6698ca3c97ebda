import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { createElement, createText, InvalidOption, NodeNotFound, parseFragment, parseHtml } from '../../src/index.js';

const fragment = (markup) => parseFragment(markup);
const element = (markup) => fragment(markup).firstChild;

test('each kind of node has its tag and its text', () => {
  const document = parseHtml('<!DOCTYPE html><!--note--><p>a&amp;b');
  const [doctype, comment] = document.children;
  const [text] = document.find('p').children;
  expect([document, doctype, comment, text].map((node) => [node.tag, node.text])).toEqual([
    ['#document', ''],
    ['#doctype', 'html'],
    ['#comment', 'note'],
    [null, 'a&b'],
  ]);
  expect(text.parent.parent.parent.parent).toBe(document);
  expect(document.getText()).toBe('a&b');
});

describe('attributes', () => {
  test.each([false, true])('look-up ignores case (all read before: %s)', (readsAll) => {
    const svg = element('<svg VIEWBOX="0 1" Data-É=x>');
    if (readsAll) expect(svg.attributes).toEqual({ viewBox: '0 1', 'data-É': 'x' });
    expect(['viewbox', 'viewBox', 'DATA-É', 'none', 'constructor'].map((name) => svg.getAttribute(name))).toEqual([
      '0 1',
      '0 1',
      'x',
      null,
      null,
    ]);
    expect(svg.getAttribute('none', 'fallback')).toBe('fallback');
  });

  test('the first of two with one name wins', () => {
    expect(element('<p a=1 b=2 A=3>').getAttribute('a')).toBe('1');
    expect(element('<p a=1 b=2 A=3>').attributes).toEqual({ a: '1', b: '2' });
    expect(element('<p a=1 b=2 A=3>').outerHtml()).toBe('<p a="1" b="2"></p>');
  });

  test('__proto__ is an ordinary name', () => {
    const { attributes } = element('<p __proto__=x>');
    expect(Object.entries(attributes)).toEqual([['__proto__', 'x']]);
    expect(Object.getPrototypeOf(attributes)).toBe(Object.prototype);
  });

  test('queries and markup follow changes', () => {
    const root = fragment('<p class=a id=b>');
    const p = root.find('.a');
    p.setAttribute('CLASS', 'c');
    p.removeAttribute('ID');
    p.attributes.title = '"<&';
    expect([root.find('.a'), root.find('#b'), root.find('.c')]).toEqual([null, null, p]);
    expect(p.outerHtml()).toBe('<p class="c" title="&quot;&lt;&amp;"></p>');
  });

  test('a name that would be markup is refused', () => {
    expect(() => element('<p>').setAttribute('a onclick', 'x')).toThrow(InvalidOption);
    expect(() => createElement('p', { '"><script>': '' })).toThrow(InvalidOption);
    expect(() => createElement('p><script')).toThrow(InvalidOption);
  });
});

describe('moves', () => {
  test('appendChild takes a node from its old parent', () => {
    const root = fragment('<p><b></b><i></i></p><div>x</div>');
    const [p, div] = root.children;
    expect(div.appendChild(p.find('b')).parent).toBe(div);
    div.insertBefore(createText('<'), div.firstChild);
    expect(root.innerHtml()).toBe('<p><i></i></p><div>&lt;x<b></b></div>');
    expect([p.firstChild.previousSibling, p.lastChild.tag, div.lastChild.previousSibling.text]).toEqual([
      null,
      'i',
      'x',
    ]);
  });

  test('a fragment gives its children', () => {
    const list = createElement('UL', { ID: 'a' });
    list.appendChild(parseFragment('<li>1<li>2', 'ul'));
    expect(list.outerHtml()).toBe('<ul id="a"><li>1</li><li>2</li></ul>');
  });

  test('removeChild leaves a node that stands alone', () => {
    const p = element('<p>a<b>b</b>c</p>');
    const b = p.removeChild(p.find('b'));
    expect([b.parent, b.nextSibling, b.getText(), p.getText()]).toEqual([null, null, 'b', 'ac']);
    expect(() => p.removeChild(b)).toThrow(/not a child/);
  });

  test('a cycle is refused, and the tree stays as it was', () => {
    const div = element('<div><p><b></b>t</p></div>');
    const b = div.find('b');
    expect(() => b.appendChild(div)).toThrow(/into itself/);
    expect(() => b.appendChild(b)).toThrow(/into itself/);
    expect(() => b.nextSibling.appendChild(b)).toThrow(/cannot have children/);
    expect(div.outerHtml()).toBe('<div><p><b></b>t</p></div>');
  });

  test('a template cannot be moved into its own contents', () => {
    const template = element('<template><p></p></template>');
    expect(() => template.content.firstChild.appendChild(template)).toThrow(/into itself/);
  });

  test('a clone shares nothing with its original', () => {
    const original = element('<p id=a>x<template><i>y</i></template></p>');
    const clone = original.clone();
    original.setAttribute('id', 'b');
    original.firstChild.text = 'z';
    original.find('template').content.firstChild.remove();
    expect(clone.outerHtml()).toBe('<p id="a">x<template><i>y</i></template></p>');
  });
});

test.each([
  [
    '<p title="a&nbsp;<\'&quot;&amp;b&copy">&lt;&nbsp;\u00a0"&amp;&&gt;\r\n</p>',
    '<p title="a&nbsp;&lt;\'&quot;&amp;b©">&lt;&nbsp;&nbsp;"&amp;&amp;&gt;\n</p>',
  ],
  ['<script>a<b&&"&amp;"</script><title>&amp;<</title>', '<script>a<b&&"&amp;"</script><title>&amp;&lt;</title>'],
  ['<BR/><img 2 1><!--a&amp;-->', '<br><img 2="" 1=""><!--a&amp;-->'],
  ['<svg><style>&lt;</style><link/><![CDATA[&amp;]]></svg>', '<svg><style>&lt;</style><link></link>&amp;amp;</svg>'],
  [`<p>${'é&'.repeat(20_000)}</p>`, `<p>${'é&amp;'.repeat(20_000)}</p>`],
])('markup is written as the standard says (%#)', (markup, expected) => {
  const root = fragment(markup);
  expect(root.innerHtml()).toBe(expected);
  root.getText();
  expect(root.innerHtml()).toBe(expected);
});

test('the content of noscript is elements, unless scripting is on', () => {
  const markup = '<body><noscript><img src=/real.png></noscript>';
  expect(parseHtml(markup).find('img').getAttribute('src')).toBe('/real.png');
  const scripted = parseHtml(markup, { scripting: true });
  expect([scripted.find('img'), scripted.find('noscript').innerHtml()]).toEqual([null, '<img src=/real.png>']);
});

test('find gives null, and findOrThrow names the selector', () => {
  const root = fragment('<p>');
  expect(root.find('a')).toBeNull();
  expect(root.findOrThrow('p').tag).toBe('p');
  expect(() => root.findOrThrow('p > a')).toThrow(NodeNotFound);
  expect(() => root.findOrThrow('p > a')).toThrow('"p > a"');
});

test('console.log and JSON.stringify show what a node is', () => {
  const p = element('<p id=a>b</p>');
  expect(inspect([p, p.firstChild])).toBe('[ Node <p id="a">b</p>, Node "b" ]');
  expect(inspect(parseHtml('<p>'.repeat(10_000))).length).toBeLessThan(400);
  expect(JSON.parse(JSON.stringify(p))).toEqual({
    tag: 'p',
    attributes: { id: 'a' },
    text: 'b',
    html: '<p id="a">b</p>',
  });
});

test('nothing recurses on depth', () => {
  const depth = 100_000;
  const body = parseHtml(`${'<div>'.repeat(depth)}x`).find('body');
  expect(body.getText()).toBe('x');
  expect(body.clone().innerHtml()).toBe(`${'<div>'.repeat(depth)}x${'</div>'.repeat(depth)}`);
  for (const selector of [
    'body div',
    'div:contains(x)',
    'div:not(.none div)',
    'div:not(:has(p))',
    'div:not(:lang(de))',
  ]) {
    expect(body.findAll(selector).length, selector).toBe(depth);
  }
  expect(parseHtml('<template>'.repeat(depth)).clone().outerHtml().length).toBeGreaterThan(depth * 21);
});
