import { asciiLower } from './ascii.js';
import { HTML_TRAITS, Tag, Trait } from './tags.js';

/** The vocabulary that an element belongs to. Every element of an XML document has `xml`. */
export type Namespace = 'html' | 'svg' | 'math' | 'xml';

/** What all nodes of one name share. Known HTML names have one instance each; compare the others by `key`. */
export class NodeType {
  readonly id: Tag;
  readonly tag: string | null;
  readonly namespace: Namespace | null;
  /** The name that an end tag is compared with. A foreign element's never equals an HTML element's. */
  readonly key: string;
  traits: number;
  /** The same name in foreign content, once it has been met there. */
  asSvg: NodeType | null = null;
  asMath: NodeType | null = null;

  constructor(id: Tag, tag: string | null, namespace: Namespace | null, traits = 0) {
    this.id = id;
    this.tag = tag;
    this.namespace = namespace;
    this.key = namespace === 'svg' || namespace === 'math' ? foreignKey(tag ?? '') : (tag ?? '');
    this.traits = traits;
  }
}

function foreignKey(tag: string): string {
  return ` ${asciiLower(tag)}`;
}

export const TEXT: NodeType = new NodeType(Tag.Text, null, null);
export const COMMENT: NodeType = new NodeType(Tag.Comment, '#comment', null);
export const DOCTYPE: NodeType = new NodeType(Tag.Doctype, '#doctype', null);
export const DOCUMENT: NodeType = new NodeType(Tag.Document, '#document', null);
export const FRAGMENT: NodeType = new NodeType(Tag.Fragment, '#fragment', null);

const typesById: NodeType[] = [];
const typesByName = new Map<string, NodeType>();
for (let id = Tag.Other; id < Tag.Text; id++) {
  const type = new NodeType(id, Tag[id].toLowerCase(), 'html', Trait.Html);
  typesById.push(type);
  if (id !== Tag.Other) typesByName.set(type.key, type);
}
for (const [traits, names] of HTML_TRAITS) {
  for (const name of names.split(/\s+/)) htmlType(name).traits |= traits;
}

export function knownType(id: Tag): NodeType {
  return typesById[id];
}

/** The type of the HTML element with this lower-case name. */
export function htmlType(name: string): NodeType {
  return typesByName.get(name) ?? new NodeType(Tag.Other, name, 'html', Trait.Html);
}
