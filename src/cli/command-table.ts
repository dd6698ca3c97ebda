import type { Command } from './commander.js';
import { define as defineLinks } from './commands/links.js';
import { define as defineSelect } from './commands/select.js';

interface CommandEntry {
  name: string;
  summary: string;
  /**
   * Only the command that is called is loaded, and the two quickest, which an `import()` would slow down.
   * `define` adds its arguments, flags, examples and action.
   */
  load(): Promise<{ define(command: Command): void }>;
}

export const COMMANDS: CommandEntry[] = [
  { name: 'crawl', summary: 'crawl a site, or run a scraping job', load: () => import('./commands/crawl.js') },
  { name: 'report', summary: "list a site's backlinks and broken links", load: () => import('./commands/report.js') },
  { name: 'export', summary: "write the tables of a crawl's state file", load: () => import('./commands/export.js') },
  { name: 'links', summary: "print a page's links", load: async () => ({ define: defineLinks }) },
  { name: 'select', summary: 'print what a CSS selector matches', load: async () => ({ define: defineSelect }) },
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
