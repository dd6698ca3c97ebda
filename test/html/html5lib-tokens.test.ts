import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { limitsOf } from '../../src/html/options.js';
import { Content, Tokenizer } from '../../src/html/tokenizer.js';
import { TokenRecorder } from '../../src/html/tokenizer-stream.js';
import { CHUNKINGS, cut } from '../support/chunks.js';
import { dataPath, describeWith } from '../support/requirements.js';

// Two kinds of case cannot apply:
// - 4 have a lone surrogate in their input, which UTF-8 bytes cannot hold;
// - the 4 of xmlViolation.test expect a parser that coerces its tree into XML.
const STATES = {
  'Data state': Content.Data,
  'PLAINTEXT state': Content.Plaintext,
  'RCDATA state': Content.Rcdata,
  'RAWTEXT state': Content.RawText,
  'Script data state': Content.Script,
  'CDATA section state': Content.Cdata,
};

const unescapeTwice = (value) => JSON.parse(JSON.stringify(value).replace(/\\\\u([\dA-F]{4})/gi, '\\u$1'));

function loadRuns() {
  const files = readdirSync(dataPath('html5lib/tokenizer')).filter((name) => name.endsWith('.test'));
  return files
    .flatMap((name) => JSON.parse(readFileSync(dataPath('html5lib/tokenizer', name), 'utf8')).tests ?? [])
    .map((item) => (item.doubleEscaped ? unescapeTwice(item) : item))
    .flatMap((item) => (item.initialStates ?? ['Data state']).map((state) => ({ ...item, state })));
}

/** The suite is for a tokenizer alone, so no tree builder may switch its state. */
function tokenize({ input, state, lastStartTag }, size) {
  const limits = limitsOf({});
  const recorder = new TokenRecorder({ limits, keepsTree: false });
  recorder.allowsCdata = () => false;
  const tokenizer = new Tokenizer(recorder, limits);
  tokenizer.switchTo(STATES[state], lastStartTag ?? '');
  for (const chunk of cut(input, size)) tokenizer.write(chunk);
  tokenizer.finish();
  return inSuiteForm(recorder.tokens);
}

function inSuiteForm(tokens) {
  const output = [];
  for (const token of tokens) {
    if (token.type === 'text' && output.at(-1)?.[0] === 'Character') output.at(-1)[1] += token.text;
    else if (token.type === 'text') output.push(['Character', token.text]);
    else if (token.type === 'comment') output.push(['Comment', token.text]);
    else if (token.type === 'endTag') output.push(['EndTag', token.name]);
    else if (token.type === 'doctype')
      output.push(['DOCTYPE', token.name, token.publicId, token.systemId, !token.forceQuirks]);
    else output.push(['StartTag', token.name, token.attributes, ...(token.selfClosing ? [true] : [])]);
  }
  return output;
}

describeWith(['data'], 'the html5lib tokenizer suite', () => {
  test.each(CHUNKINGS)('every case gives its tokens, %s', (_, size) => {
    const runs = loadRuns();
    const applicable = runs.filter(({ input }) => input.isWellFormed());
    expect([runs.length, applicable.length]).toEqual([7032, 7028]);
    for (const run of applicable) expect(tokenize(run, size), JSON.stringify(run.input)).toEqual(run.output);
  });
});
