import type { Node } from '../../dom/node.js';
import { type IssueHandler, reportIssue } from '../../issue.js';
import { findWhere } from './elements.js';

const MEDIA_TYPE = /^\s*application\/ld\+json\s*(?:;|$)/i;

// Strings come first, so that what looks like a comment inside one is left alone. An unclosed one takes the rest.
const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|<!--|-->|<!\[CDATA\[|\]\]>/g;
const STRING_OR_LAST_COMMA = /("[^"\\]*(?:\\.[^"\\]*)*"?)|,(?=\s*[\]}])|;(?=\s*$)/g;

/** Mends the slips of page templates that leave no doubt: comments, raw line breaks in strings, a last comma. */
function mend(json: string): string {
  const escapeControls = (text: string): string =>
    text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));
  return json
    .replace(STRING_OR_COMMENT, (token) => (token[0] === '"' ? escapeControls(token) : ' '))
    .replace(STRING_OR_LAST_COMMA, '$1');
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return JSON.parse(mend(json).trim() || 'null');
  }
}

/** The objects in the page's JSON-LD blocks. A block that is not JSON is an issue. */
export function readJsonLd(root: Node, onIssue: IssueHandler | undefined): Record<string, unknown>[] {
  const scripts = findWhere(root, (node) => node.tag === 'script' && MEDIA_TYPE.test(node.getAttribute('type', '')));
  return scripts.flatMap((script, index) => {
    const json = script.getText();
    try {
      return [parse(json)].flat().filter((item) => typeof item === 'object' && item !== null) as Record<
        string,
        unknown
      >[];
    } catch (error) {
      const message = `JSON-LD block ${index + 1} is not valid JSON: ${(error as Error).message}`;
      reportIssue({ code: 'invalid_json_ld', message, text: json.trim().slice(0, 200) }, onIssue);
      return [];
    }
  });
}
