// What of a hostile page may enter the preview. Nothing listed here can run, navigate, submit or load by itself.
import type { Node } from 'trawlet';

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const TAGS = {
  html: words(`a abbr acronym address article aside b bdi bdo big blockquote body br button caption center cite code col
    colgroup data dd del details dfn dialog dir div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 head
    header hgroup hr html i img input ins kbd label legend li listing main mark menu meter nav nobr ol optgroup option
    output p picture pre progress q rb rp rt ruby s samp search section select small span strike strong sub summary sup
    table tbody td textarea tfoot th thead time tr tt u ul var wbr xmp`),
  svg: words(`circle clipPath defs ellipse g line linearGradient mask path polygon polyline radialGradient rect stop svg
    symbol text tspan use`),
  math: words(`annotation math mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot mrow ms mspace msqrt mstyle msub
    msubsup msup mtable mtd mtext mtr munder munderover semantics`),
};

/** Elements whose content is not meant to be seen. */
const UNSEEN = words(`area audio base datalist desc filter link map marker meta metadata noembed noframes param pattern
  script source template title track`);

/** Elements that would show another document or a drawing. An empty box keeps their place. */
const EMBEDDED = words('applet canvas embed frame iframe object video');

// `name` is not among them: it would let an element take the place of a property of the document.
const ATTRIBUTES =
  words(`align alt bgcolor border cellpadding cellspacing checked class clear color cols colspan datetime
  dir disabled display face height hidden hspace id itemprop lang max min multiple noshade nowrap open placeholder reversed
  role rows rowspan selected size span start text type valign value vspace width
  clip-rule cx cy d dx dy fill-opacity fill-rule font-family font-size font-weight gradientTransform gradientUnits offset
  opacity points preserveAspectRatio r rx ry stop-color stop-opacity stroke-dasharray stroke-linecap stroke-linejoin
  stroke-opacity stroke-width text-anchor transform viewBox x x1 x2 y y1 y2`);

/** Attributes that style sheets select by, and that mean nothing to a browser. */
const INERT_ATTRIBUTE = /^(?:data-|aria-|_ng)[\w-]+$/;
const PAINT_ATTRIBUTES = words('clip-path fill mask stroke');
const PLAIN_PAINT = /^(?:#?\w+|rgba?\([\d\s,.%]+\)|url\(#[\w-]+\))$/;
const CUSTOM_TAG = /^[a-z][a-z\d]*-[a-z\d-]*$/;

/** What takes an element's place: its like, a neutral wrapper, an empty box, or something that shows nothing. */
export function standInFor(element: Node): 'same' | 'wrapper' | 'box' | 'nothing' {
  const { namespace } = element;
  const tag = element.tag ?? '';
  if (namespace === 'xml' || namespace === null) return 'wrapper';
  if (TAGS[namespace].has(tag) || (namespace === 'html' && CUSTOM_TAG.test(tag))) return 'same';
  if (UNSEEN.has(tag)) return 'nothing';
  return EMBEDDED.has(tag) ? 'box' : 'wrapper';
}

/** The attributes that an element keeps in the preview. Styles and images are seen to apart. */
export function* allowedAttributes(element: Node): Generator<[name: string, value: string]> {
  for (const [name, value] of Object.entries(element.attributes)) {
    const isLink = name === 'href' || name === 'xlink:href';
    if (ATTRIBUTES.has(name) || INERT_ATTRIBUTE.test(name)) yield [name, value];
    else if (PAINT_ATTRIBUTES.has(name) && PLAIN_PAINT.test(value)) yield [name, value];
    else if (isLink && element.tag === 'use' && /^#[\w.:-]+$/.test(value)) yield ['href', value];
    // It still looks like a link, and leads nowhere.
    else if (isLink && element.tag === 'a') yield ['href', '#'];
  }
}
