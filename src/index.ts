export { type SitemapOptions, type SitemapPage, sitemapPages } from './crawl/sitemap-walk.js';
export * from './errors.js';
export * from './export/index.js';
export { type Link, LinkStream, links } from './extract/links.js';
export * from './http/index.js';
export type { Issue, IssueHandler } from './issue.js';
export * from './select/index.js';
export { VERSION } from './version.js';
