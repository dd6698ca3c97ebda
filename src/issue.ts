import { ConversionError, ParserError } from './errors.js';

/** A value that could not be read for certain. */
export interface Issue {
  /** A stable name for the kind of issue, such as `encoding`. */
  code: string;
  message: string;
  /** The path of the schema field that it concerns. */
  field?: string;
  /** The page text that could not be read. */
  text?: string;
}

/** Receives issues. Without one, the first issue is thrown. */
export type IssueHandler = (issue: Issue) => void;

export function reportIssue(issue: Issue, onIssue: IssueHandler | undefined): void {
  if (!onIssue)
    throw new (['encoding', 'malformed_xml', 'truncated_xml'].includes(issue.code) ? ParserError : ConversionError)(
      issue.code,
      issue.message,
    );
  onIssue(issue);
}
