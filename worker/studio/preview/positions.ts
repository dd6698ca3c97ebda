import type { Node } from 'trawlet';
import type { Mirror } from './mirror.js';

/** Lists up to this length are measured anew each time. */
const SHORT_LIST = 300;
/** How far outside the window an element still counts as near. */
const MARGIN = 1000;

/** Where elements lie on the page. Measuring the 10,000 rows of a table for every frame would make scrolling crawl. */
export class Positions {
  readonly #mirror: Mirror;
  #spans = new Map<Node, [top: number, bottom: number]>();
  #layout = '';

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
  }

  /** For when a part of the page has scrolled by itself. */
  forget(): void {
    this.#spans = new Map();
  }

  /** The elements of those nodes that may be in view. */
  near(nodes: Node[]): Element[] {
    const { document, elements } = this.#mirror;
    const { scrollTop = 0, scrollHeight, clientHeight = 0, clientWidth } = document.scrollingElement ?? {};
    const layout = `${clientWidth} ${scrollHeight}`;
    if (layout !== this.#layout) this.forget();
    this.#layout = layout;
    const isNear = (node: Node): boolean => {
      let span = this.#spans.get(node);
      if (!span) {
        const { top = 0, bottom = 0, width } = elements.get(node)?.getBoundingClientRect() ?? {};
        span = width ? [top + scrollTop, bottom + scrollTop] : [Infinity, Infinity];
        this.#spans.set(node, span);
      }
      return span[1] > scrollTop - MARGIN && span[0] < scrollTop + clientHeight + MARGIN;
    };
    return (nodes.length > SHORT_LIST ? nodes.filter(isNear) : nodes).flatMap((node) => elements.get(node) ?? []);
  }
}
