import type { Command } from './commander.js';
import * as links from './commands/links.js';
import * as select from './commands/select.js';

interface CommandEntry {
  name: string;
  summary: string;
  /** Only the command that is called is loaded. `define` adds its arguments, flags, examples and action. */
  load(): Promise<{ define(command: Command): void }>;
}

export const COMMANDS: CommandEntry[] = [
  { name: 'crawl', summary: 'crawl a site, or run a scraping job', load: () => import('./commands/crawl.js') },
  { name: 'report', summary: "list a site's backlinks and broken links", load: () => import('./commands/report.js') },
  { name: 'export', summary: "write the tables of a crawl's state file", load: () => import('./commands/export.js') },
  { name: 'links', summary: "print a page's links", load: async () => links },
  { name: 'select', summary: 'print what a CSS selector matches', load: async () => select },
  { name: 'extract', summary: 'read records from a page with a schema', load: () => import('./commands/extract.js') },
  { name: 'sitemap', summary: "list the pages in a site's sitemaps", load: () => import('./commands/sitemap.js') },
  {
    name: 'page',
    summary: "give a page's summary, Markdown, text, tables, forms and more",
    load: () => import('./commands/page.js'),
  },
  {
    name: 'suggest',
    summary: "find a page's lists, and a schema for each",
    load: () => import('./commands/suggest.js'),
  },
];
