/** Hashes are kept, and saved, in blocks of this many, so that growing never copies them. */
export const BLOCK_SIZE = 4096;

const MAX_LOAD = 0.75;

/** Finds row ids by a 32-bit hash of their key, in about 12 bytes a row. Ids count from 1, in the order added. */
export class HashIndex {
  size = 0;
  readonly #blocks: Int32Array[] = [];
  /** Open addressing. A slot holds an id, or 0. */
  #slots = new Int32Array(1024);

  /** Gives the next id to a key with this hash. */
  add(hash: number): number {
    if (this.size % BLOCK_SIZE === 0) this.#blocks.push(new Int32Array(BLOCK_SIZE));
    this.#blocks[this.#blocks.length - 1][this.size % BLOCK_SIZE] = hash;
    this.size++;
    if (this.size <= this.#slots.length * MAX_LOAD) {
      this.#place(this.size);
    } else {
      this.#slots = new Int32Array(this.#slots.length * 2);
      for (let id = 1; id <= this.size; id++) this.#place(id);
    }
    return this.size;
  }

  /** Adds to `ids` those whose keys have this hash. Only the rows can tell if one has the key itself. */
  collect(hash: number, ids: number[]): void {
    const mask = this.#slots.length - 1;
    for (let slot = hash & mask; this.#slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (this.#hashOf(this.#slots[slot]) === hash) ids.push(this.#slots[slot]);
    }
  }

  block(index: number): Int32Array {
    return this.#blocks[index];
  }

  #hashOf(id: number): number {
    return this.#blocks[Math.floor((id - 1) / BLOCK_SIZE)][(id - 1) % BLOCK_SIZE];
  }

  #place(id: number): void {
    const mask = this.#slots.length - 1;
    let slot = this.#hashOf(id) & mask;
    while (this.#slots[slot] !== 0) slot = (slot + 1) & mask;
    this.#slots[slot] = id;
  }
}
