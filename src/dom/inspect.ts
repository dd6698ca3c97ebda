import type { Node } from './node.js';
import { serialize } from './serialize.js';

const SHOWN_CHARACTERS = 300;

/** What `console.log` prints: the start of the node's markup, in place of a graph of links and bytes. */
export function describeNode(node: Node): string {
  const source = node.tag === null ? JSON.stringify(node.text) : serialize(node, true, SHOWN_CHARACTERS + 1);
  const shown = source.length > SHOWN_CHARACTERS ? `${source.slice(0, SHOWN_CHARACTERS)}…` : source;
  const kind = node.tag === '#document' || node.tag === '#fragment' ? `${node.tag} ` : '';
  return `Node ${kind}${shown}`;
}
