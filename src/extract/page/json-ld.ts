import type { Node } from '../../dom/node.js';
import { type IssueHandler, reportIssue } from '../../issue.js';
import { mendJson } from '../mend-json.js';
import { withExactIntegers } from '../schema/json.js';
import { findWhere } from './elements.js';

const MEDIA_TYPE = /^\s*application\/ld\+json\s*(?:;|$)/i;

const MAX_DEPTH = 500;

/** `JSON.parse` takes any depth, but `JSON.stringify` and most other readers of the result overflow the stack. */
function checkDepth(value: unknown): unknown {
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) throw new RangeError(`It is nested more than ${MAX_DEPTH} deep.`);
    level = level.flatMap((item) => (typeof item === 'object' && item !== null ? Object.values(item) : []));
  }
  return value;
}

function parse(json: string): unknown {
  try {
    return JSON.parse(withExactIntegers(json));
  } catch {
    return JSON.parse(withExactIntegers(mendJson(json)).trim() || 'null');
  }
}

/** The objects in the page's JSON-LD blocks. A block that is not JSON is an issue. */
export function readJsonLd(root: Node, onIssue: IssueHandler | undefined): Record<string, unknown>[] {
  const scripts = findWhere(root, (node) => node.tag === 'script' && MEDIA_TYPE.test(node.getAttribute('type', '')));
  return scripts.flatMap((script, index) => {
    const json = script.getText();
    try {
      return [checkDepth(parse(json))].flat().filter((item) => typeof item === 'object' && item !== null) as Record<
        string,
        unknown
      >[];
    } catch (error) {
      const message = `JSON-LD block ${index + 1} cannot be read: ${(error as Error).message}`;
      reportIssue({ code: 'invalid_json_ld', message, text: json.trim().slice(0, 200) }, onIssue);
      return [];
    }
  });
}
