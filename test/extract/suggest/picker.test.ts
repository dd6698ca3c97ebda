import { compileSelector, extract, parseHtml, SchemaPicker } from 'trawlet';
import { expect, test } from 'vitest';
import { savedPages } from '../../support/pages.js';
import { describeWith } from '../../support/requirements.js';

const FISH = ['Cod', 'Hake', 'Ling', 'Pike'];

/** The schema that clicks on these selectors give, the first of which settles the records, and its data. */
async function clickOn(markup, ...selectors) {
  const root = parseHtml(markup, { url: 'http://a.test/' });
  const picker = new SchemaPicker(root);
  const nodes = selectors.map((selector) => root.findOrThrow(selector));
  const each = picker.listAround(nodes.slice(0, 1));
  const picked = nodes.map((node) => picker.fieldAt(node, each ? root.findAll(each) : [root]));
  const fields = Object.fromEntries(picked.flatMap((field, index) => (field ? [[index, field.options]] : [])));
  const records = await extract(root, { each, fields }).toArray();
  return { each, picked, rows: records.map(Object.values) };
}

test('a cell gives its column, named and typed, without the heading row', async () => {
  const rows = FISH.map((name, i) => `<tr class=${i % 2 ? 'odd' : 'even'}><td>${name}<td>$${i + 1}.50`).join('');
  const clicked = await clickOn(`<table><tr><th>Fish<th>Price${rows}</table>`, 'tr:nth-child(3) td:last-child', 'td');
  expect(clicked.picked.map(({ name }) => name)).toEqual(['price', 'fish']);
  expect(clicked.rows).toEqual(FISH.map((name, i) => [i + 1.5, name]));
});

test('a value in the sibling after each record is reached, and what follows only the last is not', async () => {
  const terms = FISH.map((name) => `<dt><a href=/${name}>${name}</a><dd>About the ${name}</dd>`).join('');
  const { rows, picked } = await clickOn(`<dl>${terms}<div>Page 2</div></dl>`, 'a', 'dd:nth-of-type(2)', 'div');
  expect(rows).toEqual(FISH.map((name) => [name, `About the ${name}`]));
  expect(picked[2]).toBeUndefined();
});

test('one of several tags gives them all, and a badge that one record has gives null elsewhere', async () => {
  const card = (name, i) =>
    `<article><h2>${name}</h2>${'<a class=tag>t</a>'.repeat(i)}${i === 1 ? '<em>New</em>' : ''}</article>`;
  const { rows } = await clickOn(FISH.map(card).join(''), 'h2', '.tag + .tag', 'em');
  expect(rows).toEqual(FISH.map((name, i) => [name, Array(i).fill('t'), i === 1 ? 'New' : null]));
});

test('an element in no list is a field of the page', async () => {
  const { each, rows } = await clickOn(
    '<h1>Cod</h1><div><span>a</span></div><div><span>b</span></div>',
    'h1',
    'div + div span',
  );
  expect([each, rows]).toEqual([undefined, [['Cod', 'b']]]);
});

describeWith(['data'], 'on saved pages', () => {
  test('the field for an element reads that very element', () => {
    let clicks = 0;
    for (const { name, text } of savedPages().filter((_, index) => index % 6 === 0)) {
      const root = parseHtml(text, { url: 'http://a.test/' });
      const picker = new SchemaPicker(root);
      const nodes = root.findAll('body :is(a, p, h2, td, span, img):not(:is(svg, noscript, video, object, select) *)');
      for (const node of nodes.filter((_, index) => index % Math.ceil(nodes.length / 6) === 0)) {
        const each = picker.listAround([node]);
        const records = each ? root.findAll(each) : [root];
        const { select, all } = picker.fieldAt(node, records).options;
        const read = (record) =>
          (select ? compileSelector(select).findAllIn(record) : [record]).slice(0, all ? undefined : 1);
        expect(records.flatMap(read).includes(node), `${name}: ${each} | ${select}`).toBe(true);
        clicks++;
      }
    }
    expect(clicks).toBeGreaterThan(100);
  });
});
