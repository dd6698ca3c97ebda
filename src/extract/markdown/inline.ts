// Turns the styled runs of one paragraph into tokens. A delimiter such as `**` only counts where it "flanks" a word
// (https://github.github.com/gfm/#emphasis-and-strong-emphasis), so emphasis gives way wherever it would show as text.

export const STRONG = 1;
export const EMPHASIS = 2;
export const DELETED = 4;

/** An `a` that is never closed can span the whole page, and its URL would be repeated in every block. */
const MAX_LINK_USES = 32;

/** A piece of a paragraph. `text` and `code` are the page's own characters; `markup` is finished Markdown. */
export interface Token {
  kind: 'text' | 'code' | 'markup' | 'break';
  text: string;
}

/** One `a` element. Its runs share this object. */
export interface Link {
  destination: string;
  /** How often it has been written: once in each block that it spans. */
  uses: number;
}

/** A token with the styles that it is in. */
export interface Run extends Token {
  marks: number;
  link: Link | null;
  /** The tokens that stand for it, once a link's runs have become one. */
  tokens?: Token[];
}

// Parsers differ on symbols and on characters past U+FFFF, so each test takes the side on which all of them agree.
// GitHub's own looks past a tilde to the character beyond it.
const SURELY_BOUNDARY = /[\s!-/:-@[-`{|}\p{P}]/u;
const MAYBE_PUNCTUATION = /[\p{P}\p{S}\p{Cs}]/u;

const firstOf = (token: Token | undefined, edge: string): string =>
  token === undefined ? edge : token.kind === 'code' ? '`' : token.text[0];
const lastOf = (token: Token | undefined): string =>
  token === undefined ? ' ' : token.kind === 'code' ? '`' : token.text[token.text.length - 1];

const markup = (text: string): Token => ({ kind: 'markup', text });
const withoutMarks = (runs: Run[], marks: number): Run[] => runs.map((run) => ({ ...run, marks: run.marks & ~marks }));

/** Moves up to `limit` characters that pass `test` from one end of `runs` to the same side's `outside`. */
function peel(runs: Run[], outside: Run[], side: 'start' | 'end', test: RegExp, limit = Infinity): void {
  const atStart = side === 'start';
  for (let left = limit; left > 0 && runs.length > 0; ) {
    const index = atStart ? 0 : runs.length - 1;
    const run = runs[index];
    const { text } = run;
    if (run.kind !== 'text' && run.kind !== 'break') return;
    let count = 0;
    while (count < Math.min(left, text.length) && test.test(text[atStart ? count : text.length - 1 - count])) count++;
    if (count === 0) return;
    const cut = atStart ? count : text.length - count;
    const [head, tail] = [text.slice(0, cut), text.slice(cut)];
    outside.push({ ...run, text: atStart ? head : tail, marks: 0 });
    if (count === text.length) runs.splice(index, 1);
    else runs[index] = { ...run, text: atStart ? tail : head };
    left -= count;
  }
}

/** Whether a delimiter counts between the outer character and a run whose nearest character is `inner`. */
function flanks(delimiter: string, outer: string, run: Run, inner: string): boolean {
  if (SURELY_BOUNDARY.test(outer)) return true;
  return delimiter !== '_' && run.marks === 0 && !MAYBE_PUNCTUATION.test(inner);
}

/** Writes `runs` inside a pair of delimiters, leaving outside them what would stop them from counting. */
function addMarked(tokens: Token[], runs: Run[], delimiter: string, following: string, inStrong: boolean): void {
  const before: Run[] = [];
  const after: Run[] = [];
  const previous = (): string => lastOf(before.at(-1) ?? tokens.at(-1));
  const next = (): string => firstOf(after.at(-1), following);
  const opens = (): boolean => runs.length > 0 && flanks(delimiter, previous(), runs[0], firstOf(runs[0], ''));
  const closes = (): boolean =>
    runs.length > 0 && flanks(delimiter, next(), runs[runs.length - 1], lastOf(runs.at(-1)));
  for (const [side, outside, counts] of [
    ['start', before, opens],
    ['end', after, closes],
  ] as const) {
    peel(runs, outside, side, /\s/);
    if (counts()) continue;
    peel(runs, outside, side, SURELY_BOUNDARY, 1);
    peel(runs, outside, side, /\s/);
  }
  const joinsEarlier = previous() === delimiter[0] && (before.at(-1) ?? tokens.at(-1))?.kind === 'markup';
  const counts = opens() && closes() && !joinsEarlier;
  for (const run of before) tokens.push(run);
  if (counts) tokens.push(markup(delimiter));
  addRuns(tokens, runs, counts ? delimiter[0] : next(), inStrong || delimiter === '**');
  if (counts) tokens.push(markup(delimiter));
  for (const run of after.reverse()) tokens.push(run);
}

/** Of the marks on `runs[start]`, the one that goes on longest, and where it ends. */
function longestMark(runs: Run[], start: number): [mark: number, end: number] {
  let marks = runs[start].marks;
  let end = start + 1;
  while (end < runs.length && (runs[end].marks & marks) !== 0) marks &= runs[end++].marks;
  return [marks & -marks, end];
}

/** Recursive once for each mark. `following` is the character that comes after the runs. */
function addRuns(tokens: Token[], runs: Run[], following: string, inStrong: boolean): void {
  for (let start = 0; start < runs.length; ) {
    const run = runs[start];
    if (run.marks === 0) {
      if (run.tokens) for (const token of run.tokens) tokens.push(token);
      else tokens.push(run);
      start++;
      continue;
    }
    const [mark, end] = longestMark(runs, start);
    // Asterisks of two marks that meet are counted together, and may pair up wrongly.
    const nearStrong = runs.slice(Math.max(start - 1, 0), end + 1).some(({ marks }) => marks & STRONG);
    const emphasis = inStrong || nearStrong ? '_' : '*';
    const delimiter = mark === STRONG ? '**' : mark === DELETED ? '~~' : emphasis;
    addMarked(tokens, withoutMarks(runs.slice(start, end), mark), delimiter, firstOf(runs[end], following), inStrong);
    start = end;
  }
}

/** Makes one run of each link, with the marks that all its parts share. */
function joinLinks(runs: Run[]): Run[] {
  const joined: Run[] = [];
  for (let start = 0, end = 1; start < runs.length; start = end++) {
    const { link } = runs[start];
    if (link === null) {
      joined.push(runs[start]);
      continue;
    }
    let { marks } = runs[start];
    while (end < runs.length && runs[end].link === link) marks &= runs[end++].marks;
    const parts = runs.slice(start, end);
    if (++link.uses > MAX_LINK_USES) {
      for (const part of parts) joined.push(part);
      continue;
    }
    const tokens = [markup('[')];
    // At the start of a paragraph, "[`a]: b`]" would define a reference.
    for (const part of parts) if (part.kind === 'code' && part.text.includes(']:')) part.kind = 'text';
    addRuns(tokens, marks === 0 ? parts : withoutMarks(parts, marks), ']', false);
    tokens.push(markup(`](${link.destination})`));
    joined.push({ kind: 'markup', text: '[]', marks, link: null, tokens });
  }
  return joined;
}

/** The tokens of a paragraph, with its links and emphasis as markup. */
export function toTokens(runs: Run[]): Token[] {
  const tokens: Token[] = [];
  addRuns(tokens, joinLinks(runs), ' ', false);
  return tokens;
}
