const MOST_SAMPLED = 4096;

/** A census as plain data. */
export interface Sampled {
  mask: number;
  hashes: Int32Array;
}

/** Estimates how many distinct keys there have been, from those whose hashes end in enough zeros. */
export class KeyCensus {
  private readonly sample = new Set<number>();
  private mask = 0;

  get estimate(): number {
    return this.sample.size * (this.mask + 1);
  }

  add(hashes: Int32Array): void {
    for (let i = 0; i < hashes.length; i++) {
      if ((hashes[i] & this.mask) === 0 && this.sample.add(hashes[i]).size > MOST_SAMPLED) this.thin();
    }
  }

  save(): Sampled {
    return { mask: this.mask, hashes: Int32Array.from(this.sample) };
  }

  merge({ mask, hashes }: Sampled): void {
    while (this.mask < mask) this.thin();
    this.add(hashes);
  }

  private thin(): void {
    this.mask = 2 * this.mask + 1;
    for (const hash of this.sample) if ((hash & this.mask) !== 0) this.sample.delete(hash);
  }
}
