/** Mulberry32: every machine generates the same files from the same seed. */
export class Random {
  #state = new Int32Array(1);

  constructor(seed) {
    this.#state[0] = seed;
  }

  fraction() {
    this.#state[0] += 0x6d2b79f5;
    let bits = this.#state[0];
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  /** Both ends are included. */
  integer(low, high) {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  chance(probability) {
    return this.fraction() < probability;
  }

  pick(items) {
    return items[this.integer(0, items.length - 1)];
  }
}
