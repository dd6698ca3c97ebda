import { LimitError } from '../errors.js';

const STEPS_PER_BYTE = 4;

/** The standard's ways of mending misnested tags can be made to take quadratic time. This keeps their total linear. */
export class RepairBudget {
  #left: number;

  constructor(maxRepairs: number) {
    this.#left = maxRepairs;
  }

  earn(bytes: number): void {
    this.#left += bytes * STEPS_PER_BYTE;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new LimitError('maxRepairs', 'Mending the misnested tags of this page takes too long.');
  }
}
