/** Hands out names that differ even where case is ignored, as it is by SQLite and by most desktop file systems. */
export class UniqueNames {
  readonly #taken = new Set<string>();

  constructor(taken: Iterable<string> = []) {
    for (const name of taken) this.#taken.add(name.toLowerCase());
  }

  /** `wanted`, or else the first free one of `wanted_2`, `wanted_3` and so on. */
  take(wanted: string): string {
    let name = wanted;
    for (let copy = 2; this.#taken.has(name.toLowerCase()); copy++) name = `${wanted}_${copy}`;
    this.#taken.add(name.toLowerCase());
    return name;
  }
}
