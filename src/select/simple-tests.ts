// Tests of an element's own name and attributes.
// https://html.spec.whatwg.org/multipage/semantics-other.html#case-sensitivity-of-selectors
import type { AttributeSelector } from 'css-what';
import { asciiLower, isWhitespace } from '../dom/ascii.js';
import { decodeValue, isLowerAscii, seekAttribute } from '../dom/attributes.js';
import { Flag } from '../dom/flags.js';
import type { Node } from '../dom/node.js';
import { htmlType } from '../dom/node-type.js';
import { Tag } from '../dom/tags.js';
import type { Test } from './run.js';
import { SyntaxProblem } from './syntax.js';
import { mayHaveWords, spellsWord, wordBits } from './word-filter.js';

const CASELESS_VALUES = `accept accept-charset align alink axis bgcolor charset checked clear codetype color compact
  declare defer dir direction disabled enctype face frame hreflang http-equiv lang language link media method multiple
  nohref noresize noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign
  valuetype vlink`.split(/\s+/);

/** On an SVG or MathML element these are in a namespace, and only `[*|name]` finds them. */
const NAMESPACED = /^(xlink:(actuate|arcrole|href|role|show|title|type)|xml:(lang|space)|xmlns(:xlink)?)$/;

export function nameTest(name: string): Test {
  const html = htmlType(asciiLower(name));
  if (html.id !== Tag.Other) return ({ type }) => type === html || (type.id === Tag.Other && type.tag === name);
  return ({ type }) => type.id === Tag.Other && type.tag === (type.namespace === 'html' ? html.tag : name);
}

type Reader = (element: Node) => string | null;

/** Reads an attribute by the rules of selectors: in any case on an HTML element, and exactly on others. */
export function attributeReader(name: string): Reader {
  const lower = asciiLower(name);
  const isAscii = isLowerAscii(lower);
  return (element) => {
    const { namespace } = element.type;
    if (element.decoded === null && isAscii) {
      const isXml = namespace === 'xml';
      if (!seekAttribute(element.bytes, element.start, element.end, isXml ? name : lower, !isXml)) return null;
      if (isXml || namespace === 'html') return decodeValue(element.bytes, namespace);
    }
    const key = namespace === 'html' ? lower : name;
    return Object.hasOwn(element.attributes, key) ? element.attributes[key] : null;
  };
}

export function attributeTest(selector: AttributeSelector): Test {
  const { name, namespace } = selector;
  if (selector.action === 'not') throw new SyntaxProblem('"!=" is not CSS. Write :not([name=value])');
  const fits = valueTest(selector);
  const read = attributeReader(name);
  const plain: Test = (element) => {
    const value = read(element);
    return value !== null && fits(value, element);
  };
  if (namespace === '*') {
    return (element, run) =>
      plain(element, run) ||
      (element.namespace !== 'html' &&
        Object.entries(element.attributes).some(([key, value]) => key.endsWith(`:${name}`) && fits(value, element)));
  }
  if (NAMESPACED.test(name)) {
    return (element, run) => element.namespace !== 'svg' && element.namespace !== 'math' && plain(element, run);
  }
  const isWord = (name === 'class' || name === 'id') && (selector.action === 'element' || selector.action === 'equals');
  const bits = isWord ? wordBits(selector.value) : 0;
  if (bits === 0) return plain;
  if (selector.action === 'equals') return (element, run) => mayHaveWords(element, bits) && plain(element, run);
  const word = selector.value;
  return (element, run) => mayHaveWords(element, bits) && (spellsWord(element, name, word) || plain(element, run));
}

function valueTest({ name, action, value, ignoreCase }: AttributeSelector): (actual: string, element: Node) => boolean {
  const exact = comparison(action, value);
  const lower = comparison(action, asciiLower(value));
  const folded = (actual: string): boolean => lower(asciiLower(actual));
  if (ignoreCase === true) return folded;
  if (ignoreCase === 'quirks')
    return (actual, element) => exact(actual) || (!!(element.flags & Flag.Quirks) && folded(actual));
  if (ignoreCase === false || !CASELESS_VALUES.includes(asciiLower(name))) return exact;
  return (actual, element) => exact(actual) || (element.type.namespace === 'html' && folded(actual));
}

function comparison(action: string, wanted: string): (actual: string) => boolean {
  if (action === 'exists') return () => true;
  if (action === 'equals') return (actual) => actual === wanted;
  if (action === 'hyphen') return (actual) => actual === wanted || actual.startsWith(`${wanted}-`);
  if (wanted === '') return () => false;
  if (action === 'start') return (actual) => actual.startsWith(wanted);
  if (action === 'end') return (actual) => actual.endsWith(wanted);
  if (action === 'any') return (actual) => actual.includes(wanted);
  return /[\t\n\f\r ]/.test(wanted) ? () => false : (actual) => hasWord(actual, wanted);
}

function hasWord(list: string, word: string): boolean {
  for (let at = list.indexOf(word); at >= 0; at = list.indexOf(word, at + 1)) {
    const end = at + word.length;
    const startsWord = at === 0 || isWhitespace(list.charCodeAt(at - 1));
    if (startsWord && (end === list.length || isWhitespace(list.charCodeAt(end)))) return true;
  }
  return false;
}

/**
 * Wraps a test of attributes for streams, where a later tag can add attributes to `html` and `body`. `isNeeded` says
 * that the selector is likely to be about those elements.
 */
export function mindingLateAttributes(test: Test, isNeeded: boolean): Test {
  return (element, run) => {
    if (test(element, run)) return true;
    if (element.flags & Flag.Provisional && run.stream?.shouldAwaitAttributes(element, test, isNeeded))
      run.undecided = true;
    return false;
  };
}
