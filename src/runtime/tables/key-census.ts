const MOST_SAMPLED = 4096;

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

  private thin(): void {
    this.mask = 2 * this.mask + 1;
    for (const hash of this.sample) if ((hash & this.mask) !== 0) this.sample.delete(hash);
  }
}
