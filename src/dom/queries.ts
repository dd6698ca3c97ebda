import type { Node } from './node.js';

/** The selector engine, which is built on nodes and so cannot be imported by them. It registers itself here. */
export interface QueryEngine {
  find(scope: Node, selector: string): Node | null;
  findAll(scope: Node, selector: string): Node[];
  matches(node: Node, selector: string): boolean;
}

export let queries: QueryEngine;

export function provideQueries(engine: QueryEngine): void {
  queries = engine;
}
