// https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
import { Flag } from './flags.js';
import type { Node } from './node.js';
import { Tag, Trait } from './tags.js';

const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\u00a0': '&nbsp;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};
const HTML_TEXT = /[&<>\u00a0]/g;
const HTML_VALUE = /[&<>"\u00a0]/g;
const XML_TEXT = /[&<>\r]/g;
const XML_VALUE = /[&<>"\t\n\r]/g;

function escaped(text: string, special: RegExp): string {
  special.lastIndex = 0;
  return special.test(text) ? text.replace(special, (character) => ESCAPES[character]) : text;
}

function startTag(element: Node): string {
  const isXml = element.type.namespace === 'xml';
  let markup = `<${element.type.tag}`;
  if (element.start !== element.end || element.decoded !== null) {
    const { attributes } = element;
    for (const name in attributes) markup += ` ${name}="${escaped(attributes[name], isXml ? XML_VALUE : HTML_VALUE)}"`;
  }
  return markup + (isXml && element.first === null ? '/>' : '>');
}

function textMarkup(node: Node): string {
  const { parent } = node;
  if (parent === null) return escaped(node.text, HTML_TEXT);
  if (parent.type.traits & Trait.RawText || parent.flags & Flag.Unparsed) return node.text;
  return escaped(node.text, parent.type.namespace === 'xml' ? XML_TEXT : HTML_TEXT);
}

function opening(node: Node): string {
  switch (node.type.id) {
    case Tag.Text:
      return textMarkup(node);
    case Tag.Comment:
      return `<!--${node.text}-->`;
    case Tag.Doctype:
      return `<!DOCTYPE ${node.text}>`;
    case Tag.Document:
    case Tag.Fragment:
      return '';
    default:
      return startTag(node);
  }
}

function closing(node: Node): string {
  const { id, traits, namespace, tag } = node.type;
  return id >= Tag.Text || traits & Trait.Void || (namespace === 'xml' && node.first === null) ? '' : `</${tag}>`;
}

/** The markup of a subtree. It may stop early once it has `enough` characters. */
export function serialize(root: Node, withRoot: boolean, enough = Infinity): string {
  let markup = withRoot ? opening(root) : '';
  // Parent links lead out of neither a template's contents nor a borrowed subtree, so the way back is kept here.
  const ancestors: Node[] = [];
  let parent = root;
  let node = firstToWrite(root);
  while (markup.length < enough) {
    if (node !== null) {
      markup += opening(node);
      const child = firstToWrite(node);
      if (child === null) {
        markup += closing(node);
        node = node.nextSibling;
      } else {
        ancestors.push(parent);
        parent = node;
        node = child;
      }
    } else if (ancestors.length > 0) {
      markup += closing(parent);
      node = parent.nextSibling;
      parent = ancestors.pop() as Node;
    } else {
      return withRoot ? markup + closing(root) : markup;
    }
  }
  return markup;
}

function firstToWrite(node: Node): Node | null {
  return node.type.traits & Trait.Void ? null : (node.content ?? node).first;
}
