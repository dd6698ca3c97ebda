import type { Issue } from 'trawlet';
import { ApiError } from './api-error.js';
import { ISOLATE_BUDGET_BYTES } from './limits.js';
import { MemoryBudget } from './memory-budget.js';

/** The buffers, the tokenizer's blocks and one chunk's results, which a stream has whatever else it keeps. */
const BASE_BYTES = 512 * 1024;
const MAX_ISSUES = 100;

const budget = new MemoryBudget(ISOLATE_BUDGET_BYTES);

/** One request's reading of a document: its share of the isolate's memory, its issues, and the way to stop it. */
export class Reading {
  /** Issues that the client has not been told of. */
  readonly issues: Issue[] = [];
  readonly #share = budget.take(BASE_BYTES);
  readonly #stop = new AbortController();
  readonly #kept = { input: 0, nodes: 0, output: 0 };

  constructor(request: Request) {
    request.signal.addEventListener('abort', () => this.end());
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  readonly onIssue = (issue: Issue): void => {
    if (this.issues.length < MAX_ISSUES) this.issues.push(issue);
  };

  /** Says how many bytes a part of the work holds now. Throws a 429 if the isolate has no room for them. */
  keep(part: 'input' | 'nodes' | 'output', bytes: number): void {
    const kept = this.#kept;
    kept[part] = bytes;
    this.#share.resize(BASE_BYTES + kept.input + kept.nodes + kept.output);
  }

  /** Cancels the download, if it is still going, and frees the share. */
  end(): void {
    this.#stop.abort(new ApiError('invalid_request', 'The client has left.'));
    this.#share.release();
  }
}
