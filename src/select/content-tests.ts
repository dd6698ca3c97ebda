// The pseudo-classes that read an element's text, language or state.
import { asciiLower } from '../dom/ascii.js';
import type { Node } from '../dom/node.js';
import { nextChoice, selectOf } from '../dom/select-options.js';
import { Tag } from '../dom/tags.js';
import { nextInTree, walk } from '../dom/walk.js';
import { firstChildOf, nearest, parentOf } from './axes.js';
import type { Run, Test } from './run.js';
import { attributeReader, mindingLateAttributes } from './simple-tests.js';

export const isEmpty: Test = (element, run) => {
  for (let child = element.firstChild; child !== null && !child.isElement; child = child.nextSibling) {
    if (child.type.id === Tag.Text && child.text !== '') return false;
  }
  if (firstChildOf(element, run) !== null) return false;
  if (run.stream?.isGrowing(element)) run.undecided = true;
  return true;
};

export function containsTest(wanted: string): Test {
  const test: Test = (element, run) => {
    if (run.stream?.isGrowing(element)) {
      run.undecided = true;
      return false;
    }
    const known = run.memo<boolean>(test)?.get(element);
    if (known !== undefined) return known;
    let text = '';
    for (let node = element.firstChild; node !== null; node = nextInTree(node, element)) {
      if (run.isLongWalk()) return searchSubtree(element, wanted, run.startMemo(test));
      if (node.type.id === Tag.Text) text += node.text;
    }
    return text.includes(wanted);
  };
  return test;
}

/** Answers for every element of a subtree from one search of its text, so that nesting does not multiply the work. */
function searchSubtree(root: Node, wanted: string, memo: Map<Node, boolean>): boolean {
  const text = root.getText();
  const firstHits: number[] = [];
  let offset = 0;
  let hit = text.indexOf(wanted);
  const enter = (node: Node): boolean => {
    if (node.type.id === Tag.Text) offset += node.text.length;
    if (!node.isElement) return false;
    if (hit >= 0 && hit < offset) hit = text.indexOf(wanted, offset);
    firstHits.push(hit);
    return true;
  };
  walk(root, enter, (element) => {
    const firstHit = firstHits.pop() as number;
    memo.set(element, firstHit >= 0 && firstHit + wanted.length <= offset);
  });
  return memo.get(root) as boolean;
}

export function languageTest(ranges: string[]): Test {
  const readLang = attributeReader('lang');
  const readXmlLang = attributeReader('xml:lang');
  const languageOf = (element: Node): string | null => {
    const { namespace } = element.type;
    if (namespace === 'html') return readLang(element);
    return readXmlLang(element) ?? (namespace === 'svg' ? readLang(element) : null);
  };
  // A language that only repeats the parent's is passed over, so that a late `<body lang>` of that kind changes nothing.
  const setsLanguage: Test = (element, run) => {
    const language = languageOf(element);
    const parent = language === null ? null : parentOf(element, run);
    return language !== null && (parent === null || languageOf(parent) !== language);
  };
  const hasLanguage = mindingLateAttributes(setsLanguage, true);
  const nearestWithLanguage = nearest(parentOf, hasLanguage);
  const prefixes = ranges.map((range) => (range === '*' ? '' : `${asciiLower(range)}-`));
  return (element, run) => {
    const source = hasLanguage(element, run) ? element : nearestWithLanguage(element, run);
    const language = source && languageOf(source);
    return !!language && prefixes.some((prefix) => `${asciiLower(language)}-`.startsWith(prefix));
  };
}

export function isChosenOption(option: Node, run: Run): boolean {
  if (option.type.id !== Tag.Option) return false;
  const select = selectOf(option);
  if (select === null || select.hasAttribute('multiple')) return option.hasAttribute('selected');
  const choices = run.startMemo<Node | null>(isChosenOption);
  if (!choices.has(select)) {
    let choice: Node | null = null;
    for (let node = select.firstChild; node !== null; node = nextInTree(node, select)) {
      if (node.type.id === Tag.Option && selectOf(node) === select) choice = nextChoice(select, choice, node);
    }
    choices.set(select, choice);
  }
  return choices.get(select) === option;
}
