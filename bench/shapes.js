// Awkward inputs at one size and at ten times that. Linear work takes about ten times as long.
import { links, parseHtml, parseXml, select } from '../dist/index.js';

const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');
const list = (count) => `<body><ul>${'<li><a>x</a></li>'.repeat(count)}<li class=last></ul>`;
const OPTIONS = { url: 'https://a.test/', onIssue() {} };

async function* pieces(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function drain(results) {
  for await (const _ of results.batches());
}

/** Reads a page in every way: for its links, for a selector on the stream and on the tree, and whole. */
const everyWay =
  (selector, chunkBytes = 65_536) =>
  async (bytes) => {
    await drain(links(pieces(bytes, chunkBytes), OPTIONS));
    await drain(select(pieces(bytes, chunkBytes), selector, OPTIONS));
    const document = parseHtml(bytes, OPTIONS);
    document.findAll(selector);
    return document.getText().length + document.outerHtml().length;
  };

const legacy = (label, bytes) => (count) =>
  Buffer.concat([
    Buffer.from(`<meta charset=${label}>`),
    ...Array(count).fill(Buffer.from(`<p>${bytes.repeat(20)}</p>`, 'latin1')),
  ]);

const SHAPES = [
  ['deep nesting', 20_000, (n) => `<body>${'<div>'.repeat(n)}x`, everyWay('body div:not(:has(p))')],
  ['unclosed formatting elements', 5000, (n) => `<body><p>${numbered(n, (i) => `<b id=${i}>`)}</p>x`, everyWay('b b')],
  [
    'blocks in a misnested element',
    10_000,
    (n) => `<body><b>${'<div>'.repeat(n)}${'</b>'.repeat(n / 8)}`,
    everyWay('div > b'),
  ],
  ['attributes', 10_000, (n) => `<a ${numbered(n, (i) => `a${i}=1 `)}href=/>`, everyWay('[href]')],
  ['one long attribute', 1e6, (n) => `<a href=/ title="${'x'.repeat(n)}">`, everyWay('[title$=x]')],
  ['one long comment', 1e6, (n) => `<!--${'-x>'.repeat(n / 3)}--><a>`, everyWay('a')],
  ['one long script', 1e6, (n) => `<script>${'a<b;'.repeat(n / 4)}</script>`, everyWay('script')],
  ['dense references', 100_000, (n) => `<p>${'&amp;&eacute;&#8364;'.repeat(n)}`, everyWay('p:contains(zz)')],
  ['CJK text', 10_000, (n) => `<body>${`<p>${'日本語のテキスト'.repeat(10)}`.repeat(n)}`, everyWay('p:contains(語)')],
  ['Shift_JIS', 10_000, legacy('shift_jis', '\x93\xfa\x96\x7b'), everyWay('p')],
  ['windows-1251', 10_000, legacy('windows-1251', '\xc4\xe0 x'), everyWay('p')],
  [
    '1-byte chunks',
    10_000,
    (n) => `<body><a title="${'x'.repeat(n)}"></a><!--${'x'.repeat(n)}-->${list(n / 10)}`,
    everyWay('ul:has(.last) a', 1),
  ],
  ...[
    '.none ~ li',
    'li:nth-child(2n)',
    'li:nth-last-child(2n)',
    'li:nth-of-type(3n)',
    'li:has(~ .last)',
    'li:has(+ li a)',
    'ul:has(.last) > li',
  ].map((selector) => [`siblings: ${selector}`, 10_000, list, everyWay(selector)]),
  ['XML nesting', 20_000, (n) => `${'<a b="c">'.repeat(n)}${'</a>'.repeat(n)}`, (bytes) => parseXml(bytes).outerHtml()],
];

async function bestTime(work, bytes) {
  let best = Infinity;
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    await work(bytes);
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

console.log('\nshapes: time at 1x and at 10x');
for (const [name, size, make, work] of SHAPES) {
  const large = await bestTime(work, Buffer.from(make(10 * size)));
  const small = await bestTime(work, Buffer.from(make(size)));
  console.log(
    `  ${name.padEnd(36)}${String(size).padStart(8)}${small.toFixed(1).padStart(9)} ms${large.toFixed(1).padStart(9)} ms${(large / small).toFixed(1).padStart(7)}x`,
  );
}
