// Generators of hostile markup and of selectors, from a source of random numbers.
const TAGS =
  `a a b b i p p div div li ul span table tr td td tbody caption colgroup col form select option optgroup h1 h2
  em font nobr button template svg math mi desc title textarea script style br hr input img pre dd dl object fieldset
  legend noscript head body html frameset frame x-y ruby rt foreignObject annotation-xml th marquee`.split(/\s+/);
const ATTRIBUTES = [
  ' class=x',
  ' class="x y"',
  " class='Y'",
  ' id=k',
  ' lang=de',
  ' href=/h',
  ' disabled',
  ' selected',
  ' type=hidden',
  ' color=red',
  ' a=1 a=2',
  ' t="&amp;>"',
  '/',
];
const TEXTS = [
  't',
  'u',
  ' ',
  '\n',
  '\r\n',
  '&amp;',
  '&#32;',
  '&notit',
  'é😀',
  '\0',
  '<',
  '<!--c-->',
  '<!-->',
  '<![CDATA[d]]>',
  '<!doctype html>',
  '</>',
  '<?p>',
  '-->',
  '<!--',
];

const pick = (random, list) => list[Math.floor(random() * list.length)];

/** `without` names tags and texts to leave out. */
export function tagSoup(random, length, without = []) {
  const texts = TEXTS.filter((text) => !without.includes(text));
  const tags = TAGS.filter((tag) => !without.includes(tag));
  // A few tags at a time meet each other far more often than all of them do.
  const few = Array.from({ length: 3 + Math.floor(random() * 12) }, () => pick(random, tags));
  let markup = '';
  for (let i = 0; i < length; i++) {
    const kind = random();
    if (kind < 0.5) markup += `<${pick(random, few)}${random() < 0.4 ? pick(random, ATTRIBUTES) : ''}>`;
    else if (kind < 0.78) markup += `</${pick(random, few)}>`;
    else markup += pick(random, kind < 0.9 ? texts.slice(0, 4) : texts);
  }
  return markup;
}

const NAMES = ['*', '*', '*', '*', 'a', 'b', 'p', 'div', 'li', 'td', 'tr', 'table', 'span', 'option', 'body'];
const SIMPLE = `.x .y #k [href] [class~=y] [class^=x] :first-child :last-child :only-child :nth-child(2) :nth-child(odd)
  :nth-last-child(2) :nth-last-child(2n) :nth-child(n+2) :first-of-type :last-of-type :nth-of-type(2) :only-of-type :empty
  :root :lang(de) :link :checked :disabled :enabled :contains(t)`.split(/\s+/);
const COMBINATORS = [' ', ' ', ' > ', ' + ', ' ~ '];

export function randomSelector(random, { depth = 2, without = [], inHas = false } = {}) {
  const inner = (options) => randomSelector(random, { depth: depth - 1, without, inHas, ...options });
  const compound = () => {
    const kind = random();
    const name = pick(random, NAMES);
    if (kind < 0.35) return name;
    if (kind < 0.75 || depth === 0)
      return (
        name +
        pick(
          random,
          SIMPLE.filter((simple) => !without.includes(simple)),
        )
      );
    if (kind < 0.87 && !inHas) return `${name}:has(${pick(random, COMBINATORS)}${inner({ inHas: true })})`;
    if (kind < 0.96) return `${name}:${pick(random, ['not', 'is', 'where'])}(${inner()})`;
    return `${name}:${pick(random, ['nth-child', 'nth-last-child'])}(${pick(random, ['1', '2', 'odd'])} of ${inner()})`;
  };
  let selector = compound();
  while (random() < 0.4) selector += pick(random, COMBINATORS) + compound();
  return random() < 0.15 ? `${selector}, ${compound()}` : selector;
}

/** Cuts, repeats and overwrites a few runs of a document's bytes. */
export function mutated(random, document) {
  let bytes = [...Buffer.from(document)];
  const place = () => Math.floor(random() * (bytes.length + 1));
  for (let edits = 1 + Math.floor(random() * 4); edits > 0; edits--) {
    const [at, from, length] = [place(), place(), Math.floor(random() * 8)];
    const inserted = pick(random, [
      [],
      bytes.slice(from, from + length),
      [pick(random, [...Buffer.from('<>/="\'&;#!-[]? \r\0')])],
      [Math.floor(random() * 256)],
    ]);
    bytes = bytes.toSpliced(at, random() < 0.5 ? 0 : length, ...inserted);
  }
  return new Uint8Array(bytes);
}

const XML_NAMES = ['a', 'b', 'p', 'Li', 'n:x', 'é', '_td'];
const XML_ATTRIBUTES = ['', '', ' class="x y"', " id='k' Href='\"&lt;>'", ' n:a = "1\t\r\n&#10;&e;"'];
const XML_TEXTS = [
  't',
  ' ',
  '\r\n',
  '&amp;&#x1F600;',
  '&e;',
  '&m;',
  'é>',
  '<![CDATA[<&]]]>',
  '<!--<c>-->',
  '<?p > ?>',
  '&#150;',
];

/** A well-formed XML document. */
export function randomXml(random) {
  const element = (depth) => {
    const name = pick(random, XML_NAMES);
    const start = `<${name}${pick(random, XML_ATTRIBUTES)}`;
    if (depth === 0 || random() < 0.2) return `${start}/>`;
    const children = Array.from({ length: random() * 6 }, () =>
      random() < 0.5 ? element(depth - 1) : pick(random, XML_TEXTS),
    );
    return `${start}>${children.join('')}</${name}${random() < 0.2 ? ' ' : ''}>`;
  };
  const root = `<r xmlns:n="n">${element(3)}${element(3)}</r>`;
  if (random() < 0.5) return root.replace(/&[em];/g, '');
  return `<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e "v&#65;"><!ENTITY m '<b>&e;</b>'>]>${root}`;
}
