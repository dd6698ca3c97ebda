/** Deeper lists and quotes are written at this depth: every line repeats its containers' indentation. */
const MAX_NESTING = 24;
/** Markdown allows nine digits, and the later items need room. */
const MAX_START = 99_999_999;

interface List {
  /** The next item's number, or null for bullets. */
  number: number | null;
  /** The bullet, or what follows the number. Undefined until the first item is written. */
  sign: string | undefined;
}

/** A quote, or a list with its current item. */
interface Container {
  list: List | null;
  /** What starts each line after the first. Undefined until the quote or the item has a line. */
  indent: string | undefined;
}

/** Writes blocks inside their quotes and list items. A container with no content leaves no trace. */
export class BlockWriter {
  markdown = '';
  readonly #open: Container[] = [];
  #tooDeep = 0;
  /** The list that the last block ended, which a list with the same sign would continue. */
  #justClosed: { sign: string | undefined; depth: number } | undefined;
  #task = '';

  openQuote(): void {
    this.#push(null);
  }

  /** `start` is null for bullets. */
  openList(start: number | null): void {
    this.#push({ number: start === null ? null : Math.min(Math.max(start, 0), MAX_START), sign: undefined });
  }

  /** An item lasts until the next, so that a list placed directly in a list nests under the item before it. */
  startItem(): void {
    const container = this.#open.at(-1);
    if (container?.list && this.#tooDeep === 0) container.indent = undefined;
    this.#task = '';
  }

  /** Makes the item a task, if nothing has been written in it. */
  markTask(done: boolean): void {
    const container = this.#open.at(-1);
    if (container?.list && container.indent === undefined) this.#task = done ? '[x] ' : '[ ] ';
  }

  close(): void {
    this.#task = '';
    if (this.#tooDeep > 0) {
      this.#tooDeep--;
      return;
    }
    const { list, indent } = this.#open.pop() as Container;
    if (list?.sign !== undefined || indent !== undefined)
      this.#justClosed = { sign: list?.sign, depth: this.#open.length };
  }

  writeParagraph(text: string): void {
    if (text !== '') this.write(this.#open.at(-1)?.list ? this.#task + text : text);
  }

  writeRule(): void {
    // After a bullet, dashes would make the whole line a rule.
    this.write(this.#open.some(({ list }) => list) ? '___' : '---');
  }

  write(block: string): void {
    const open = this.#open;
    const firstNew = open.findIndex(({ indent }) => indent === undefined);
    let continued = '';
    for (const { indent } of open) continued += indent ?? '';
    if (this.markdown !== '' && !this.#followsDirectly(firstNew)) this.markdown += `${continued.trimEnd()}\n`;
    let first = continued;
    for (let depth = firstNew; depth >= 0 && depth < open.length; depth++) {
      const container = open[depth];
      const marker = container.list ? this.#nextMarker(container.list, depth) : '> ';
      container.indent = container.list ? ' '.repeat(marker.length) : marker;
      first += marker;
      continued += container.indent;
    }
    const blank = `\n${continued.trimEnd()}`;
    const indented =
      continued === '' ? block : block.replace(/\n(?=(\n)?)/g, (_, empty) => (empty ? blank : `\n${continued}`));
    this.markdown += `${first}${indented}\n`;
    this.#justClosed = undefined;
    this.#task = '';
  }

  #push(list: List | null): void {
    if (this.#open.length === MAX_NESTING) this.#tooDeep++;
    else this.#open.push({ list, indent: undefined });
  }

  /** Whether the block starts an item that needs no blank line before it. */
  #followsDirectly(firstNew: number): boolean {
    const list = this.#open[firstNew]?.list;
    if (!list || (list.sign === undefined && !this.#open[firstNew - 1]?.list)) return false;
    // Only a list that starts at 1 may interrupt a paragraph.
    return this.#open.slice(firstNew).every(({ list }) => !list || list.sign !== undefined || (list.number ?? 1) === 1);
  }

  #nextMarker(list: List, depth: number): string {
    const [usual, other] = list.number === null ? '-*' : '.)';
    list.sign ??= this.#justClosed?.depth === depth && this.#justClosed.sign === usual ? other : usual;
    return `${list.number === null ? '' : list.number++}${list.sign} `;
  }
}
