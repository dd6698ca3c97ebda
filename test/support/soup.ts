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
