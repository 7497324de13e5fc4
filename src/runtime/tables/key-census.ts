import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch, withScratch } from '../../kernel/scratch.js';

/** At least half so many are kept, which gives an estimate to within some 5%. */
const MOST_SAMPLED = 1024;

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
    withScratch(() => {
      const [from, out] = [scratch.place(hashes), scratch.address(hashes.byteLength)];
      // The mask grows on the way, so a stretch is no longer than would fill the sample.
      for (let start = 0, length = 0; start < hashes.length; start += length) {
        length = Math.min(MOST_SAMPLED * (this.mask + 1), hashes.length - start);
        for (const hash of integersAt(out, kernel.sampleHashes(from + 4 * start, length, this.mask, out)))
          this.sample.add(hash);
        while (this.sample.size > MOST_SAMPLED) this.thin();
      }
    });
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
