// https://html.spec.whatwg.org/multipage/parsing.html#the-list-of-active-formatting-elements
import { decodeAttributes } from '../dom/attributes.js';
import { Flag } from '../dom/flags.js';
import type { Node } from '../dom/node.js';
import { Tag } from '../dom/tags.js';
import type { RepairBudget } from './repair-budget.js';

/** The "Noah's Ark" clause: so many equal elements may follow the last marker. */
const MOST_TWINS = 3;

export interface FormattingEntry {
  element: Node;
  /** The name and attributes. Made only once several entries share a name. */
  signature: string | null;
}

export class FormattingList {
  /** A marker is null. */
  readonly entries: (FormattingEntry | null)[] = [];
  readonly #counts: number[] = new Array(Tag.Text).fill(0);
  readonly #repairs: RepairBudget;
  #twinCounts: Map<string, number> | null = null;

  constructor(repairs: RepairBudget) {
    this.#repairs = repairs;
  }

  /** Whether there are elements to reopen. */
  get hasClosedElements(): boolean {
    const { entries } = this;
    const last = entries.length === 0 ? null : entries[entries.length - 1];
    return last !== null && last.element.depth < 0;
  }

  push(element: Node): void {
    const entry: FormattingEntry = { element, signature: null };
    this.entries.push(entry);
    element.flags |= Flag.Active;
    if (++this.#counts[element.type.id] > MOST_TWINS) this.#dropEarliestTwin(entry);
  }

  pushMarker(): void {
    this.entries.push(null);
  }

  clearToLastMarker(): void {
    for (let entry = this.entries.pop(); entry; entry = this.entries.pop()) this.#forget(entry);
  }

  /** The position of the last element of this kind after the last marker, or -1. */
  lastIndexOf(id: Tag): number {
    if (this.#counts[id] === 0) return -1;
    const { entries } = this;
    let index = entries.length - 1;
    while (index >= 0 && entries[index] !== null && entries[index]?.element.type.id !== id) index--;
    if (index < entries.length - 1) this.#repairs.spend(entries.length - index);
    return index >= 0 && entries[index] !== null ? index : -1;
  }

  /** The position of an element that is in the list. */
  indexOf(element: Node): number {
    const index = this.entries.findLastIndex((entry) => entry?.element === element);
    this.#repairs.spend(this.entries.length - index);
    return index;
  }

  elementAt(index: number): Node {
    return (this.entries[index] as FormattingEntry).element;
  }

  removeAt(index: number): void {
    const entry = index === this.entries.length - 1 ? this.entries.pop() : this.entries.splice(index, 1)[0];
    this.#forget(entry as FormattingEntry);
  }

  replaceAt(index: number, copy: Node): void {
    const entry = this.entries[index] as FormattingEntry;
    entry.element.flags &= ~Flag.Active;
    copy.flags |= Flag.Active;
    entry.element = copy;
  }

  /** Moves the entry at `index` to just after that of `element`. */
  moveAfter(index: number, element: Node): void {
    const [entry] = this.entries.splice(index, 1);
    this.entries.splice(this.indexOf(element) + 1, 0, entry);
  }

  #forget({ element, signature }: FormattingEntry): void {
    element.flags &= ~Flag.Active;
    this.#counts[element.type.id]--;
    if (signature !== null) this.#countTwin(signature, -1);
  }

  #countTwin(signature: string, change: number): number {
    this.#twinCounts ??= new Map();
    const count = (this.#twinCounts.get(signature) ?? 0) + change;
    if (count === 0) this.#twinCounts.delete(signature);
    else this.#twinCounts.set(signature, count);
    return count;
  }

  #dropEarliestTwin(added: FormattingEntry): void {
    const { entries } = this;
    // Every run signs all the entries after the last marker, so the unsigned ones are always the latest.
    for (let index = entries.length - 1; entries[index]?.signature === null; index--) {
      const entry = entries[index] as FormattingEntry;
      entry.signature = signatureOf(entry.element);
      this.#countTwin(entry.signature, 1);
    }
    if (this.#countTwin(added.signature as string, 0) <= MOST_TWINS) return;
    let index = entries.length - 1;
    for (let twins = 0; entries[index]; index--) {
      if (entries[index]?.signature !== added.signature || ++twins <= MOST_TWINS) continue;
      this.removeAt(index);
      break;
    }
    this.#repairs.spend(entries.length - index);
  }
}

function signatureOf({ type, bytes, start, end }: Node): string {
  if (start === end) return type.key;
  const attributes = Object.entries(decodeAttributes(bytes, start, end, 'html'));
  // No decoded name or value holds a NUL.
  return [type.key, ...attributes.map((pair) => pair.join('\0')).sort()].join('\0');
}
