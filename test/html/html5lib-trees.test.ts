import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createElement } from '../../src/dom/create.js';
import { startFragment } from '../../src/html/fragment.js';
import { makeForeign } from '../../src/html/modes/foreign.js';
import { limitsOf } from '../../src/html/options.js';
import { TokenRecorder } from '../../src/html/tokenizer-stream.js';
import { CHUNKINGS, cut } from '../support/chunks.js';
import { dataPath, describeWith } from '../support/requirements.js';

function loadCases() {
  const folder = dataPath('html5lib/tree-construction');
  return readdirSync(folder)
    .filter((name) => name.endsWith('.dat'))
    .flatMap((name) => `\n\n${readFileSync(`${folder}/${name}`, 'utf8')}`.split('\n\n#data\n').slice(1))
    .map((text) => ({
      input: text.slice(0, Math.max(0, text.search(/(^|\n)#errors\n/))),
      context: /\n#document-fragment\n(.*)/.exec(text)?.[1],
      modes: text.includes('\n#script-on\n') ? [true] : text.includes('\n#script-off\n') ? [false] : [false, true],
      expected: text.slice(text.lastIndexOf('\n#document\n') + 11).replace(/\n$/, ''),
    }));
}

function contextElement(context) {
  const [name, namespace] = context.split(' ').reverse();
  const element = createElement(name);
  if (namespace) makeForeign(element, namespace);
  return element;
}

function build({ input, context }, scripting, size) {
  const builder = new TokenRecorder({ limits: limitsOf({}), keepsTree: true, scripting });
  const root = context ? startFragment(builder, contextElement(context)) : builder.document;
  for (const chunk of cut(input, size)) builder.write(chunk);
  builder.end();
  const doctype = builder.tokens.find((token) => token.type === 'doctype');
  return dump(root, '| ', doctype).join('\n');
}

const NAMESPACED = /^(xlink(?=:(actuate|arcrole|href|role|show|title|type)$)|xml(?=:(lang|space)$)|xmlns(?=:xlink$)):/;

function dump(parent, indent, doctype) {
  return parent.children.flatMap((node) => {
    if (node.tag === null) return `${indent}"${node.text}"`;
    if (node.tag === '#comment') return `${indent}<!-- ${node.text} -->`;
    if (node.tag === '#doctype') {
      const { publicId, systemId } = doctype;
      return `${indent}<!DOCTYPE ${node.text}${publicId || systemId ? ` "${publicId ?? ''}" "${systemId ?? ''}"` : ''}>`;
    }
    const isForeign = node.namespace !== 'html';
    const attributes = Object.entries(node.attributes)
      .map(([name, value]) => [isForeign ? name.replace(NAMESPACED, '$1 ') : name, value])
      .sort(([a], [b]) => (a < b ? -1 : 1));
    return [
      `${indent}<${isForeign ? `${node.namespace} ` : ''}${node.tag}>`,
      ...attributes.map(([name, value]) => `${indent}  ${name}="${value}"`),
      ...(node.content ? [`${indent}  content`, ...dump(node.content, `${indent}    `)] : []),
      ...dump(node, `${indent}  `),
    ];
  });
}

describeWith(['data'], 'the html5lib tree construction suite', () => {
  test.each(CHUNKINGS)('every case gives its tree, %s', (_, size) => {
    const cases = loadCases();
    expect(cases.length).toBe(1709);
    for (const item of cases) {
      for (const scripting of item.modes) expect.soft(build(item, scripting, size), item.input).toBe(item.expected);
    }
  });
});
