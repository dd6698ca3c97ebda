import type { Node } from '../../dom/node.js';
import type { IssueHandler } from '../../issue.js';
import { readJsonLd } from './json-ld.js';
import { readOpenGraph } from './meta-tags.js';
import { type MicrodataItem, readMicrodata } from './microdata.js';

/** What a page says of itself for machines. */
export interface StructuredData {
  /** The objects of all JSON-LD blocks, as written. */
  jsonLd: Record<string, unknown>[];
  microdata: MicrodataItem[];
  /** The values of each property, such as `og:image`. */
  openGraph: Record<string, string[]>;
}

/** JSON-LD, microdata and Open Graph. A block that cannot be read goes to `onIssue`, or throws if there is none. */
export function extractStructuredData(root: Node, baseUrl?: string, onIssue?: IssueHandler): StructuredData {
  return {
    jsonLd: readJsonLd(root, onIssue),
    microdata: readMicrodata(root, baseUrl, onIssue),
    openGraph: readOpenGraph(root, baseUrl),
  };
}
