// The tokenizer lowers every name; these get their capitals back.
// https://html.spec.whatwg.org/multipage/parsing.html#adjust-svg-attributes
import type { Namespace } from './node-type.js';

const SVG_TAGS = `altGlyph altGlyphDef altGlyphItem animateColor animateMotion animateTransform clipPath feBlend
  feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight
  feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset
  fePointLight feSpecularLighting feSpotLight feTile feTurbulence foreignObject glyphRef linearGradient radialGradient
  textPath`;

const SVG_ATTRIBUTES = `attributeName attributeType baseFrequency baseProfile calcMode clipPathUnits diffuseConstant
  edgeMode filterUnits glyphRef gradientTransform gradientUnits kernelMatrix kernelUnitLength keyPoints keySplines
  keyTimes lengthAdjust limitingConeAngle markerHeight markerUnits markerWidth maskContentUnits maskUnits numOctaves
  pathLength patternContentUnits patternTransform patternUnits pointsAtX pointsAtY pointsAtZ preserveAlpha
  preserveAspectRatio primitiveUnits refX refY repeatCount repeatDur requiredExtensions requiredFeatures
  specularConstant specularExponent spreadMethod startOffset stdDeviation stitchTiles surfaceScale systemLanguage
  tableValues targetX targetY textLength viewBox viewTarget xChannelSelector yChannelSelector zoomAndPan`;

function byLowerCase(names: string): Map<string, string> {
  return new Map(names.split(/\s+/).map((name) => [name.toLowerCase(), name]));
}

let svgTags: Map<string, string> | undefined;
let svgAttributes: Map<string, string> | undefined;

export function svgTagName(lower: string): string {
  svgTags ??= byLowerCase(SVG_TAGS);
  return svgTags.get(lower) ?? lower;
}

export function foreignAttributeName(lower: string, namespace: Namespace): string {
  if (namespace === 'math') return lower === 'definitionurl' ? 'definitionURL' : lower;
  svgAttributes ??= byLowerCase(SVG_ATTRIBUTES);
  return svgAttributes.get(lower) ?? lower;
}
