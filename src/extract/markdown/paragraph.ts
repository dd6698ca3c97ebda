import { collapseSpace } from '../readable-text.js';
import { type Place, writeTokens } from './escape.js';
import { type Link, type Run, type Token, toTokens } from './inline.js';

/** The inline elements that are open. */
export interface Style {
  marks: number;
  link: Link | null;
  code: boolean;
}

/** Gathers inline content as styled runs, collapsing white space as a browser does. */
export class Paragraph {
  #runs: Run[] = [];
  #pending: 'space' | 'break' | null = null;
  #spaceInCode = false;

  get isEmpty(): boolean {
    return this.#runs.length === 0;
  }

  /** Whether a line break is the last thing that was added. */
  get endsInBreak(): boolean {
    return this.#pending === 'break';
  }

  addText(data: string, style: Style): void {
    const words = collapseSpace(data);
    if (data !== '' && data[0] !== words[0]) this.addSpace(style.code);
    if (words === '') return;
    this.add(style.code ? 'code' : 'text', words, style);
    if (data[data.length - 1] !== words[words.length - 1]) this.addSpace(style.code);
  }

  addSpace(inCode = false): void {
    this.#spaceInCode = inCode && (this.#pending === null || this.#spaceInCode);
    this.#pending ??= 'space';
  }

  addBreak(): void {
    this.#pending = 'break';
  }

  add(kind: Token['kind'], text: string, { marks, link }: Style): void {
    const last = this.#runs.at(-1);
    if (last !== undefined && this.#pending !== null) {
      // What lies between two words has the styles that both have, so that no style starts or ends in a space.
      const shared = last.marks & marks;
      const sharedLink = last.link === link ? link : null;
      const inCode =
        this.#spaceInCode && kind === 'code' && last.kind === 'code' && last.marks === marks && last.link === link;
      if (this.#pending === 'break') this.#push('break', '\n', shared, sharedLink);
      else this.#push(inCode ? 'code' : 'text', ' ', shared, sharedLink);
    }
    this.#pending = null;
    this.#push(kind, text, marks, link);
  }

  /** Gives the Markdown of what was gathered, and starts anew. */
  take(place: Place): string {
    const runs = this.#runs;
    this.#pending = null;
    if (runs.length === 0) return '';
    this.#runs = [];
    return writeTokens(toTokens(runs), place);
  }

  #push(kind: Token['kind'], text: string, marks: number, link: Link | null): void {
    const last = this.#runs.at(-1);
    const continues = last?.kind === kind && kind !== 'markup' && last.marks === marks && last.link === link;
    if (continues) last.text += text;
    else this.#runs.push({ kind, text, marks, link });
  }
}
