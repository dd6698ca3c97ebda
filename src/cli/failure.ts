import { CrawlError, InvalidOption, InvalidSchema, InvalidSelector } from '../errors.js';
import { CommanderError } from './commander.js';
import { note, withFlagNames } from './messages.js';

const JOB_FAILED = 1;
const WRONG_CALL = 2;

/** Says in one line what went wrong, and gives the exit status. */
export function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_CALL;
  if (!(error instanceof CrawlError)) {
    // Not foreseen, so the stack is what a bug report needs.
    const lines = (error instanceof Error ? (error.stack ?? error.message) : String(error)).split('\n');
    for (const [index, line] of lines.entries()) note(index === 0 ? `error: ${line}` : line);
    return JOB_FAILED;
  }
  note(`error: ${withFlagNames(error.message)}`);
  const isWrongCall =
    error instanceof InvalidOption || error instanceof InvalidSelector || error instanceof InvalidSchema;
  return isWrongCall ? WRONG_CALL : JOB_FAILED;
}
