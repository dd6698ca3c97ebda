// css-what does the parsing. It accepts more than CSS does, and what it lets through by mistake is refused here.
import { parse, type Selector as Token } from 'css-what';

export type { Token };

/** What is wrong with a selector. `compileSelector` turns it into an `InvalidSelector`. */
export class SyntaxProblem extends Error {}

export type Combinator = 'descendant' | 'child' | 'adjacent' | 'sibling';

/** A compound selector, with the combinator before it. */
export interface Step {
  combinator: Combinator | null;
  tokens: Token[];
}

const MOST_STEPS = 256;
const DEEPEST_NESTING = 32;
const ESCAPES_AND_STRINGS =
  /\\[\da-f]{1,6}\s?|\\[\s\S]|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'|\/\*[\s\S]*?\*\//gi;

export function parseSelectorList(text: string): Token[][] {
  checkOutline(text);
  let list: Token[][];
  try {
    list = parse(text.trimStart());
  } catch (error) {
    throw new SyntaxProblem(explain((error as Error).message));
  }
  if (list.length === 0) throw new SyntaxProblem('it is empty');
  return list;
}

function explain(message: string): string {
  const rest = /^Unmatched selector: ([\s\S]*)/.exec(message)?.[1];
  if (rest !== undefined) return `it cannot be read from ${JSON.stringify(rest)} on`;
  return message.charAt(0).toLowerCase() + message.slice(1).replace(/\.$/, '');
}

function checkOutline(text: string): void {
  if (/^\s*\.?\//.test(text) && !/^\s*\/\*/.test(text)) throw new SyntaxProblem('it looks like XPath, not CSS');
  const outline = text
    .replace(ESCAPES_AND_STRINGS, '_')
    .replace(/:contains\([^()]*\)/gi, ':_')
    .replace(/\[[^\]]*\]/g, '[]');
  const digitFirst = /[.#]-?\d[\w-]*/.exec(outline)?.[0];
  if (digitFirst) {
    const attribute = digitFirst[0] === '#' ? 'id=' : 'class~=';
    throw new SyntaxProblem(`a name cannot start with a digit. Write [${attribute}"${digitFirst.slice(1)}"]`);
  }
  let depth = 0;
  for (const character of outline) {
    depth += character === '(' ? 1 : character === ')' ? -1 : 0;
    if (depth > DEEPEST_NESTING) throw new SyntaxProblem(`it is nested more than ${DEEPEST_NESTING} deep`);
  }
}

/** Cuts a complex selector at its combinators. Only a relative selector's first step has one. */
export function splitSteps(tokens: Token[]): Step[] {
  const steps: Step[] = [];
  for (const token of tokens) {
    const { type } = token;
    if (type === 'parent' || type === 'column-combinator') {
      throw new SyntaxProblem(`the combinator "${type === 'parent' ? '<' : '||'}" is not supported`);
    }
    if (type === 'descendant' || type === 'child' || type === 'adjacent' || type === 'sibling') {
      steps.push({ combinator: type as Combinator, tokens: [] });
      continue;
    }
    if (steps.length === 0) steps.push({ combinator: null, tokens: [] });
    const compound = steps[steps.length - 1].tokens;
    if (compound.length > 0 && (type === 'tag' || type === 'universal')) {
      throw new SyntaxProblem('a tag name must come first in its compound');
    }
    compound.push(token);
  }
  if (steps.some((step) => step.tokens.length === 0)) throw new SyntaxProblem('a combinator has nothing after it');
  if (steps.length > MOST_STEPS) throw new SyntaxProblem(`it has more than ${MOST_STEPS} combinators`);
  return steps;
}
