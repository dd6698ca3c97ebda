// HTML to Markdown, from bytes, beside turndown. The count is of headings, which both write alike.
import TurndownService from 'turndown';
import { extractMarkdown, parseHtml } from '../dist/index.js';
import { UTF8 } from './support/contenders.js';
import { loadPages, totalBytes } from './support/pages.js';
import { overPages, race } from './support/race.js';

const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced' }).remove(['script', 'style']);
const decoder = new TextDecoder();
const countHeadings = (markdown) => markdown.match(/^[ >*\d.-]*#{1,6} \S/gm)?.length ?? 0;

const pages = loadPages();
await race(
  `Markdown of ${pages.length} pages (Trawlet also resolves URLs, writes tables and leaves out hidden parts)`,
  totalBytes(pages),
  {
    trawlet: overPages(pages, ({ bytes }) => countHeadings(extractMarkdown(parseHtml(bytes, UTF8)))),
    turndown: overPages(pages, ({ bytes }) => countHeadings(turndown.turndown(decoder.decode(bytes)))),
  },
  { rounds: 3, warmUp: 1 },
);
