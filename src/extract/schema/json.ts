import { ParserError } from '../../errors.js';
import { mendJson } from '../mend-json.js';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*/gs;

function quoteIfInexact(token: string): string {
  return /^-?[1-9]\d{15,}$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

/** The same JSON, with quotes around each integer that a number cannot hold. */
export function withExactIntegers(json: string): string {
  return /(?:^|[:,[])\s*-?\d{16}/.test(json) ? json.replace(STRING_OR_NUMBER, quoteIfInexact) : json;
}

/** Parses JSON. An integer that a number cannot hold, such as a 64-bit id, becomes text and keeps its digits. */
export function parseJson(text: string): unknown {
  const body = text.trim();
  try {
    return JSON.parse(withExactIntegers(body));
  } catch (cause) {
    const reason = body.startsWith('<') ? 'it starts like markup' : (cause as Error).message;
    throw new ParserError('invalid_json', `The document is not JSON: ${reason}.`, { cause });
  }
}

/** Where the object or array that opens at `start` ends. */
function endOfLiteral(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (inString && character === '\\') at++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  return text.length;
}

function tryParse(text: string): unknown[] {
  try {
    return [parseJson(text)];
  } catch {
    return [];
  }
}

/** Each failed parse costs an exception, and a bundled script has thousands of literals that are not JSON. */
const MAX_LITERALS = 200;

/** The JSON values in a text: the whole of it, or else those that a script assigns, as in `window.state = {...};`. */
export function embeddedJson(text: string): unknown[] {
  const whole = tryParse(text);
  if (whole.length === 0 && /^\s*(?:[{[]|<!|\/[/*])/.test(text)) whole.push(...tryParse(mendJson(text)));
  if (whole.length > 0) return whole;
  const opening = /[=(]\s*(?=\{\s*"|\[\s*[{["\d])/g;
  const values: unknown[] = [];
  for (let tried = 0; tried < MAX_LITERALS && opening.exec(text); tried++) {
    const start = opening.lastIndex;
    opening.lastIndex = endOfLiteral(text, start);
    values.push(...tryParse(text.slice(start, opening.lastIndex)));
  }
  return values;
}
