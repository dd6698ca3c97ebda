import type { Node } from './node.js';

/**
 * The form that the parser gave to a control outside it. Old pages open a form between the rows of a table, and a
 * browser then sends the controls that follow, though the tree shows an empty form.
 */
export const parsedFormOwners: WeakMap<Node, Node> = new WeakMap();
