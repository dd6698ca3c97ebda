// https://html.spec.whatwg.org/multipage/form-elements.html#maybe-clone-an-option-into-selectedcontent
import { append, unlink } from '../dom/edit.js';
import type { Node } from '../dom/node.js';
import { nextChoice, selectOf } from '../dom/select-options.js';
import { Tag } from '../dom/tags.js';
import { countNodes } from '../dom/walk.js';
import type { TreeBuilder } from './tree-builder.js';

/** Keeps the `selectedcontent` of an open select showing a copy of its chosen option. */
export class SelectedContent {
  readonly #builder: TreeBuilder;
  readonly #bySelect = new Map<Node, { display: Node; choice: Node | null }>();

  constructor(builder: TreeBuilder) {
    this.#builder = builder;
  }

  /** Takes note of a `selectedcontent` element that has just been inserted. */
  add(display: Node): void {
    const { stack } = this.#builder;
    const select = selectOf(display);
    if (select === null || select.hasAttribute('multiple') || this.#bySelect.has(select)) return;
    this.#bySelect.set(select, { display, choice: null });
    stack.onPop = (element) => this.#onPop(element);
  }

  mayBeRefilled(element: Node): boolean {
    for (const { display } of this.#bySelect.values()) {
      for (let node: Node | null = display; node !== null && node.depth < 0; node = node.parent) {
        if (node === element) return true;
      }
      if (display === element) return true;
    }
    return false;
  }

  get isPending(): boolean {
    return this.#bySelect.size > 0;
  }

  #onPop(element: Node): void {
    if (this.#bySelect.delete(element) && !this.isPending) this.#builder.stack.onPop = null;
    const select = element.type.id === Tag.Option ? selectOf(element) : null;
    const state = select && this.#bySelect.get(select);
    if (!select || !state || state.display.depth >= 0) return;
    state.choice = nextChoice(select, state.choice, element);
    if (state.choice !== element) return;
    const { display } = state;
    this.#builder.nodeCount += countNodes(element) - countNodes(display);
    while (display.first !== null) unlink(display.first);
    for (const child of element.children) append(display, child.clone());
  }
}
