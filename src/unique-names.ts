/** Names as SQLite and most desktop file systems compare them. */
export const ignoringCase = (name: string): string => name.toLowerCase();

/** Hands out names that stay different when `fold` is applied to them. */
export class UniqueNames {
  readonly #fold: (name: string) => string;
  /** For each name that is taken, the last number that was tried after it. */
  readonly #taken = new Map<string, number>();

  constructor(fold: (name: string) => string, taken: Iterable<string> = []) {
    this.#fold = fold;
    for (const name of taken) this.#taken.set(fold(name), 1);
  }

  /** `wanted`, or else the first free one of `wanted_2`, `wanted_3` and so on. */
  take(wanted: string): string {
    let name = wanted;
    let copy = this.#taken.get(this.#fold(wanted)) ?? 1;
    while (this.#taken.has(this.#fold(name))) name = `${wanted}_${++copy}`;
    this.#taken.set(this.#fold(name), 1).set(this.#fold(wanted), copy);
    return name;
  }
}
