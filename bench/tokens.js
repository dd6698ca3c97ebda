// `TokenizerStream` beside parse5-sax-parser, with every token's name, attributes and text read.
import { finished } from 'node:stream/promises';
import { SAXParser } from 'parse5-sax-parser';
import { TokenizerStream } from '../dist/index.js';
import { UTF8 } from './support/contenders.js';
import { loadPages, totalBytes } from './support/pages.js';
import { chunksOf, feedText, overPages, race } from './support/race.js';

async function trawletTokens({ bytes }) {
  let characters = 0;
  for await (const tokens of ReadableStream.from(chunksOf(bytes)).pipeThrough(new TokenizerStream(UTF8))) {
    for (const token of tokens) {
      characters += (token.text ?? token.name ?? '').length;
      if (token.type === 'startTag') for (const name in token.attributes) characters += token.attributes[name].length;
    }
  }
  return characters;
}

async function parse5Tokens({ bytes }) {
  let characters = 0;
  const parser = new SAXParser();
  for (const event of ['startTag', 'endTag', 'text', 'comment', 'doctype']) {
    parser.on(event, (token) => {
      characters += (token.text ?? token.tagName ?? token.name ?? '').length;
      if (event === 'startTag') for (const { value } of token.attrs) characters += value.length;
    });
  }
  await feedText(bytes, parser);
  await finished(parser, { readable: false });
  return characters;
}

const pages = loadPages();
await race('TokenizerStream, every token read (the count is of characters)', totalBytes(pages), {
  trawlet: overPages(pages, trawletTokens),
  'parse5-sax-parser': overPages(pages, parse5Tokens),
});
