// SVG and MathML. https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign
import { asciiLower } from '../../dom/ascii.js';
import { svgTagName } from '../../dom/foreign-names.js';
import type { Node } from '../../dom/node.js';
import { NodeType } from '../../dom/node-type.js';
import { Decode, type Span } from '../../dom/span.js';
import { Tag, Trait } from '../../dom/tags.js';
import { insertText, insertVoid } from '../insertion.js';
import { hasVisibleText } from '../text-token.js';
import type { TreeBuilder } from '../tree-builder.js';

const BOUNDARY = Trait.Special | Trait.ScopeBoundary | Trait.ItemBoundary;
/** Inside an element with one of these, text and most tags are HTML. */
export const HOLDS_HTML: number = Trait.Html | Trait.HtmlIntegrationPoint | Trait.MathTextIntegrationPoint;

const ANNOTATION = 'annotation-xml';
const HTML_ANNOTATION = new NodeType(Tag.Other, ANNOTATION, 'math', BOUNDARY | Trait.HtmlIntegrationPoint);

function inSvg(type: NodeType): NodeType {
  if (type.asSvg !== null) return type.asSvg;
  const traits = ['foreignobject', 'desc', 'title'].includes(type.key) ? BOUNDARY | Trait.HtmlIntegrationPoint : 0;
  type.asSvg = new NodeType(Tag.Other, svgTagName(type.key), 'svg', traits);
  return type.asSvg;
}

function inMath(type: NodeType): NodeType {
  if (type.asMath !== null) return type.asMath;
  const holdsText = ['mi', 'mo', 'mn', 'ms', 'mtext'].includes(type.key);
  const traits = holdsText ? BOUNDARY | Trait.MathTextIntegrationPoint : type.key === ANNOTATION ? BOUNDARY : 0;
  type.asMath = new NodeType(Tag.Other, type.key, 'math', traits);
  return type.asMath;
}

/** Turns an element that was read as HTML into one of SVG or MathML. */
export function makeForeign(element: Node, namespace: 'svg' | 'math'): void {
  const encoding = element.type.key === ANNOTATION && asciiLower(element.getAttribute('encoding', ''));
  if (namespace === 'svg') element.type = inSvg(element.type);
  else if (encoding === 'text/html' || encoding === 'application/xhtml+xml') element.type = HTML_ANNOTATION;
  else element.type = inMath(element.type);
}

export function insertForeignElement(b: TreeBuilder, element: Node, namespace: 'svg' | 'math'): void {
  makeForeign(element, namespace);
  insertVoid(b, element);
  if (!b.selfClosing) b.stack.push(element);
}

function leaveForeignContent({ stack }: TreeBuilder): void {
  while (!(stack.current.type.traits & HOLDS_HTML)) stack.pop();
}

/** Takes a start tag whose parent would be the foreign element of type `host`, unless the tag is HTML after all. */
export function takeForeignStartTag(b: TreeBuilder, element: Node, host: NodeType): boolean {
  const { id, traits, key } = element.type;
  if (host.traits & Trait.HtmlIntegrationPoint) return false;
  if (host.traits & Trait.MathTextIntegrationPoint && key !== 'mglyph' && key !== 'malignmark') return false;
  if (id === Tag.Svg && host.namespace === 'math' && host.tag === ANNOTATION) return false;
  const isHtmlFont = id === Tag.Font && ['color', 'face', 'size'].some((name) => element.hasAttribute(name));
  if (traits & Trait.Breakout || isHtmlFont) {
    leaveForeignContent(b);
    return false;
  }
  insertForeignElement(b, element, host.namespace as 'svg' | 'math');
  return true;
}

/** Takes an end tag in foreign content, unless it is left to the HTML rules. */
export function takeForeignEndTag(b: TreeBuilder, type: NodeType): boolean {
  const { stack } = b;
  if (type.id === Tag.Br || type.id === Tag.P) {
    leaveForeignContent(b);
    return false;
  }
  if (stack.size === 1) return true;
  const depth = stack.depthOfKey(inSvg(type).key);
  if (depth < stack.size - 1 && depth < stack.depthOfTrait(Trait.Html)) return false;
  stack.popThrough(depth);
  return true;
}

export function textInForeignContent(b: TreeBuilder, text: Span): void {
  if (b.framesetOk && hasVisibleText(text)) b.framesetOk = false;
  text.decode |= Decode.ReplaceNull;
  insertText(b, text);
}
