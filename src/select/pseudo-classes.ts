import type { PseudoSelector } from 'css-what';
import type { Namespace } from '../dom/node-type.js';
import { Tag } from '../dom/tags.js';
import { compileList, compileRelative, newSite, outlivingChildren, type Site } from './compile.js';
import { containsTest, isChosenOption, isEmpty, languageTest } from './content-tests.js';
import { anyElement, byType, nthTest } from './positions.js';
import { allOf, type Classifier, type Test } from './run.js';
import { parseSelectorList, SyntaxProblem, type Token } from './syntax.js';

const CONTROL = ':is(button, input, select, textarea, fieldset)';
const DISABLED_PART = 'fieldset[disabled] > :not(legend:first-of-type)';
const DISABLED =
  `${CONTROL}:is([disabled], ${DISABLED_PART}, ${DISABLED_PART} *), ` +
  ':is(optgroup, option):is([disabled], select[disabled] *), optgroup[disabled] option';

const ENABLED = `:is(${CONTROL}, optgroup, option):not(${DISABLED})`;
// Chromium counts an image with a map as a link, too.
const LINK = ':is(a, area)[*|href], img[usemap]';
const CHECKED_INPUT = 'input[checked]:is([type=checkbox], [type=radio])';

/** Valid, but never true of a page that nobody is looking at. */
const INTERACTIVE = ['active', 'focus', 'focus-visible', 'focus-within', 'hover', 'target', 'visited'];
const PSEUDO_ELEMENTS = ['after', 'before', 'first-letter', 'first-line', 'marker', 'placeholder', 'selection'];

const never: Test = () => false;
const isRoot: Test = (element) => element.parent?.type.id === Tag.Document;
export const isScope: Test = (element, run) => (run.scope === null ? isRoot(element, run) : element === run.scope);

export function pseudoElementTest(name: string): Test {
  if (PSEUDO_ELEMENTS.includes(name)) return never;
  throw new SyntaxProblem(`::${name} is not supported. Select the element, then read its text or attribute`);
}

export function pseudoClassTest({ name, data }: PseudoSelector, site: Site): Test {
  const position = /^(?:(first|last|only)|nth(-last)?)-(child|of-type)$/.exec(name);
  const takesArgument = position ? !position[1] : ['is', 'where', 'not', 'has', 'contains', 'lang'].includes(name);
  if (takesArgument && (data === null || data.length === 0)) throw new SyntaxProblem(`:${name}() needs an argument`);
  if (position && !takesArgument && data !== null) throw new SyntaxProblem(`:${name} takes no argument`);
  if (position) return positionTest(position, data as string | null, site);
  const test = takesArgument ? functionalTest(name, data as Token[][] | string, site) : plainTest(name, site);
  if (!takesArgument && data !== null) throw new SyntaxProblem(`:${name} takes no argument`);
  return test;
}

function functionalTest(name: string, argument: Token[][] | string, site: Site): Test {
  if (typeof argument !== 'string') {
    const test = (name === 'has' ? compileRelative : compileList)(argument, site);
    return name === 'not' ? (element, run) => !test(element, run) : test;
  }
  if (name === 'lang')
    return languageTest(argument.split(',').map((range) => range.trim().replace(/^["']|["']$/g, '')));
  site.looksDown = true;
  return containsTest(argument);
}

function plainTest(name: string, site: Site): Test {
  if (INTERACTIVE.includes(name)) return never;
  switch (name) {
    case 'root':
      return isRoot;
    case 'scope':
      return isScope;
    case 'empty':
      site.looksDown = true;
      return isEmpty;
    case 'link':
    case 'any-link':
      return aliasTest(LINK, site, ['html', 'svg']);
    case 'disabled':
      return aliasTest(DISABLED, site);
    case 'enabled':
      return aliasTest(ENABLED, site);
    case 'checked': {
      const isCheckedInput = aliasTest(CHECKED_INPUT, site);
      site.plan.needsWholeSelects = true;
      return (element, run) => isChosenOption(element, run) || isCheckedInput(element, run);
    }
    default:
      throw new SyntaxProblem(`:${name} is not a supported pseudo-class. A colon in a name is written "\\:"`);
  }
}

/** A pseudo-class that another selector can express. */
function aliasTest(selector: string, site: Site, namespaces: (Namespace | null)[] = ['html']): Test {
  const test = compileList(parseSelectorList(selector), site);
  return (element, run) => test(element, run) && namespaces.includes(element.namespace);
}

function positionTest([name, end, fromEnd, kind]: RegExpExecArray, argument: string | null, site: Site): Test {
  const [, formula, filter] = /^([\s\S]*?)(?:\s+of\s+([\s\S]*))?$/i.exec(argument ?? '1') as RegExpExecArray;
  if (filter !== undefined && kind !== 'child') throw new SyntaxProblem(`:${name}() does not take "of"`);
  if (!/^ *(odd|even|[+-]?\d+|[+-]?\d*n( *[+-] *\d+)?) *$/i.test(formula.replace(/[\t\n\f\r]/g, ' '))) {
    throw new SyntaxProblem(`${JSON.stringify(formula)} is not a position such as 2, odd or 3n+1`);
  }
  const classifier = filter !== undefined ? filteredBy(filter, site) : kind === 'child' ? anyElement : byType;
  const directions = end === 'only' ? [false, true] : [end === 'last' || fromEnd !== undefined];
  site.looksAside = true;
  if (directions.includes(false)) site.plan.classifiers.push(classifier);
  return allOf(directions.map((isFromEnd) => nthTest(formula, classifier, isFromEnd)));
}

function filteredBy(selector: string, { plan }: Site): Classifier {
  const site = newSite(plan, false);
  const test = outlivingChildren(compileList(parseSelectorList(selector), site), site);
  return (element, run) => (test(element, run) ? '' : null);
}
