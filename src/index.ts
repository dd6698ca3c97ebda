export * from './errors.js';
export * from './export/index.js';
export * from './http/index.js';
export type { Issue, IssueHandler } from './issue.js';
export { VERSION } from './version.js';
