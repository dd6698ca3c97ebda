export * from './errors.js';
export type { Issue, IssueHandler } from './issue.js';
export { VERSION } from './version.js';
