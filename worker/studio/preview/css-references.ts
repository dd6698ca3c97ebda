import { type CSSToken, TokenType, tokenize } from '@csstools/css-tokenizer';

/** An `@import` rule. `conditions` are the layer, `supports()` and media queries after its address. */
export interface CssImport {
  href: string;
  conditions: string;
}

/** Functions in which a plain string is an address. */
const TAKES_ADDRESS = /^(?:url|src|image|(?:-webkit-)?image-set)$/i;

const decoded = (token: CSSToken): string => String(Object(token[4]).value ?? '');
const isAddress = ([type]: CSSToken): boolean => type === TokenType.URL || type === TokenType.String;

function readImport(tokens: CSSToken[], start: number): { rule?: CssImport; end: number } {
  let end = start;
  while (end < tokens.length - 1 && tokens[end][0] !== TokenType.Semicolon) end++;
  const prelude = tokens.slice(start, end);
  const at = prelude.findIndex(isAddress);
  if (at < 0) return { end };
  const after = prelude.slice(at + 1).map((token) => token[1]);
  return { rule: { href: decoded(prelude[at]), conditions: after.join('').replace(/^\s*\)/, '') }, end };
}

/**
 * Takes the `@import` rules out of a style sheet or a `style` attribute, and puts what `replace` gives for every other
 * address. It works on the standard's tokens, so no escape or comment hides one.
 */
export function replaceReferences(
  css: string,
  replace: (href: string) => string,
): { text: string; imports: CssImport[] } {
  if (!/url\(|src\(|image(?:-set)?\(|@import|\\/i.test(css)) return { text: css, imports: [] };
  const tokens = tokenize({ css });
  const imports: CssImport[] = [];
  /** For each open bracket, whether a string in it is an address. */
  const open: boolean[] = [];
  const replaced = (token: CSSToken): string => `"${replace(decoded(token))}"`;
  let text = '';
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    const [type, written] = token;
    const inAddress = open.at(-1) ?? false;
    if (type === TokenType.AtKeyword && decoded(token).toLowerCase() === 'import') {
      const { rule, end } = readImport(tokens, at);
      if (rule) imports.push(rule);
      // Something must stay, or the tokens on either side could join into a new one.
      text += ' ';
      at = end;
    } else if (type === TokenType.URL) text += `url(${replaced(token)})`;
    else if (type === TokenType.String && inAddress) text += replaced(token);
    // A variable could bring in an address as a string.
    else if (type === TokenType.Function && inAddress && !/^(?:url|type)$/i.test(decoded(token))) text += 'invalid(';
    else text += written;

    if (type === TokenType.Function) open.push(TAKES_ADDRESS.test(decoded(token)));
    else if (type === TokenType.OpenParen) open.push(inAddress);
    else if (type === TokenType.CloseParen) open.pop();
  }
  return { text, imports };
}
