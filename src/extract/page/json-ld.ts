import type { Node } from '../../dom/node.js';
import { type IssueHandler, reportIssue } from '../../issue.js';
import { mendJson } from '../mend-json.js';
import { findWhere } from './elements.js';

const MEDIA_TYPE = /^\s*application\/ld\+json\s*(?:;|$)/i;

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return JSON.parse(mendJson(json).trim() || 'null');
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
