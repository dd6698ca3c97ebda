// Keeps a page's characters from being read as Markdown or HTML, with as few backslashes as that takes.
import type { Token } from './inline.js';

/** Where inline content goes, which decides what else could be misread. */
export type Place = 'paragraph' | 'heading' | 'cell';

const MAYBE_SPECIAL = /[\\`*_[\]<~&]/;
// An underscore inside a word starts no emphasis, and an ampersand matters only in a character reference.
const SPECIAL = /[\\`*[\]<~]|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const BLOCK_START = /^(?:[>|]|#{1,6}(?= |$)|\+(?= |$)|-(?=[-:| ]|$)|=(?=[= ]*$)|:(?=-))/;
const ITEM_NUMBER = /^(\d{1,9})([.)](?: |$))/;
const URL_START = /(https?)(?=:\/\/)|(www)(?=\.)/gi;
const URL_WORD = /(?:https?:\/\/|www\.)[^ ]*/gi;

/** Text for the inside of a line. */
export function escapeText(text: string): string {
  return MAYBE_SPECIAL.test(text) ? text.replace(SPECIAL, '\\$&') : text;
}

/** A URL for the inside of a link's parentheses. */
export function escapeDestination(url: string): string {
  return url.replace(/[\\()<>]|&(?=#?\w{1,32};)/g, '\\$&').replace(/[\s\p{Cc}|`]/gu, encodeURIComponent);
}

/** A fence of backticks that `code` does not hold. */
export function fenceFor(code: string, shortest: number): string {
  const longest = code.match(/`+/g)?.reduce((length, run) => Math.max(length, run.length), 0) ?? 0;
  return '`'.repeat(Math.max(shortest, longest + 1));
}

function codeSpan(code: string): string {
  const fence = fenceFor(code, 1);
  const padded = /^`|`$/.test(code) || (code[0] === ' ' && code.endsWith(' ') && code.trim() !== '');
  return padded ? `${fence} ${code} ${fence}` : fence + code + fence;
}

/** GitHub links a bare URL up to the next space, and would take a backslash or adjoining markup into it as text. */
function guardBareUrls(text: string, touchesMarkup: boolean): string {
  return text.replace(URL_WORD, (word, at: number) =>
    word.includes('\\') || (touchesMarkup && at + word.length === text.length) ? word.replace(URL_START, '$&\\') : word,
  );
}

function writeText(
  raw: string,
  previous: Token | undefined,
  next: Token | undefined,
  place: Place,
  inLink: boolean,
): string {
  let text = escapeText(raw);
  if (place === 'cell') text = text.replaceAll('|', '\\|');
  if (next?.kind === 'markup' && next.text === '[' && text.endsWith('!')) text = `${text.slice(0, -1)}\\!`;
  if (place === 'heading' && next === undefined && text.endsWith('#')) text = `${text.slice(0, -1)}\\#`;
  if (place === 'paragraph' && (previous === undefined || previous.kind === 'break')) {
    text = text.replace(BLOCK_START, '\\$&').replace(ITEM_NUMBER, '$1\\$2');
  }
  // An underscore that touches an email address would be linked with it.
  if (previous?.text === '_' || next?.text === '_') text = text.replaceAll('@', '\\@');
  if (inLink) return text[0] === '^' ? `\\${text}` : text;
  return guardBareUrls(text, next !== undefined && (next.kind !== 'break' || place === 'cell'));
}

/** Joins neighbours of one kind, so that what is misread only in one piece is seen in one piece. */
function merge(tokens: Token[], place: Place): Token[] {
  const merged: Token[] = [];
  const add = (kind: Token['kind'], text: string): void => {
    const last = merged.at(-1);
    if (last?.kind === kind && (kind === 'text' || kind === 'code')) last.text += text;
    else merged.push({ kind, text });
  };
  for (const { kind, text } of tokens) add(kind, text);
  // Parsers disagree on a backslash before a pipe in a cell's code, and agree on it in text.
  const isUnsafe = ({ kind, text }: Token): boolean => kind === 'code' && text.includes('\\|');
  if (place !== 'cell' || !merged.some(isUnsafe)) return merged;
  for (const token of merged.splice(0)) add(isUnsafe(token) ? 'text' : token.kind, token.text);
  return merged;
}

/** The Markdown for a paragraph's tokens. */
export function writeTokens(unmerged: Token[], place: Place): string {
  const tokens = merge(unmerged, place);
  let markdown = '';
  let inLink = false;
  for (let index = 0; index < tokens.length; index++) {
    const { kind, text } = tokens[index];
    if (kind === 'text')
      markdown += writeText(text, index > 0 ? tokens[index - 1] : undefined, tokens[index + 1], place, inLink);
    else if (kind === 'break') markdown += place === 'cell' ? '<br>' : '  \n';
    else {
      const written = kind === 'code' ? codeSpan(text) : text;
      markdown += place === 'cell' ? written.replaceAll('|', '\\|') : written;
      if (kind === 'markup') inLink = text === '[' || (inLink && text[0] !== ']');
    }
  }
  return markdown;
}
