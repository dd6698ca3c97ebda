import type { Issue, IssueHandler } from '../issue.js';
import { reportIssue } from '../issue.js';

const MOST_ISSUES = 20;

/** The reasons why a rendered page may lack something. */
export class Shortfalls {
  /** Whether each is likely to have cost content. A tracker that is turned away is not. */
  readonly #issues = new Map<Issue, boolean>();

  add(code: string, message: string, isSerious: boolean): void {
    const alike = [...this.#issues].filter(([, serious]) => serious === isSerious);
    if (alike.length >= MOST_ISSUES || alike.some(([issue]) => issue.message === message)) return;
    this.#issues.set({ code, message }, isSerious);
  }

  /** Hands over those that are new. With no handler, a serious one is thrown. */
  report(onIssue: IssueHandler | undefined): void {
    const issues = [...this.#issues];
    this.#issues.clear();
    for (const [issue, isSerious] of issues) if (isSerious || onIssue) reportIssue(issue, onIssue);
  }
}
