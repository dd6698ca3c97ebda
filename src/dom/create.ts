import { InvalidOption } from '../errors.js';
import { asciiLower } from './ascii.js';
import { type Attributes, newAttributeKey, putAttribute } from './attributes.js';
import { type DocumentInfo, setDocumentInfo } from './document.js';
import { Node } from './node.js';
import { COMMENT, DOCUMENT, htmlType, type Namespace, NodeType, TEXT } from './node-type.js';
import { Tag } from './tags.js';

/** An empty document. */
export function createDocument(info: DocumentInfo = { encoding: 'utf-8', quirks: false }): Node {
  const document = new Node(DOCUMENT);
  setDocumentInfo(document, info);
  return document;
}

/** An element that stands alone, ready for `appendChild`. */
export function createElement(tag: string, attributes: Attributes = {}, namespace: Namespace = 'html'): Node {
  // Such a name would be written out as more markup.
  if (!/^[^\t\n\f\r />]+$/.test(tag)) throw new InvalidOption(`${JSON.stringify(tag)} is not an element name.`);
  const element = new Node(namespace === 'html' ? htmlType(asciiLower(tag)) : new NodeType(Tag.Other, tag, namespace));
  element.decoded = {};
  for (const name of Object.keys(attributes))
    putAttribute(element.decoded, newAttributeKey(name, namespace), String(attributes[name]));
  return element;
}

/** A text node. Its data is text, never markup. */
export function createText(data: string): Node {
  return createCharacterData(TEXT, data);
}

/** A comment node. */
export function createComment(data: string): Node {
  return createCharacterData(COMMENT, data);
}

export function createCharacterData(type: NodeType, data: string): Node {
  const node = new Node(type);
  node.text = data;
  return node;
}
