import { textsAt } from '../../columns/rows/stacking.js';
import { digest } from '../../columns/texts/spans.js';
import type { Vector } from '../../columns/vector.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { KeyCensus } from './key-census.js';

/** Tells how often pairs of a key and one slot's value have come again, among the rows that were passed on. */
export class ValueCensus {
  private readonly pairs = new KeyCensus();
  private rows = 0;

  constructor(readonly slot: number) {}

  /** How many times each has come, on average. */
  get repeats(): number {
    return this.rows / (this.pairs.estimate || 1);
  }

  /** `keyHashes` has one for each of `rows`. */
  add(keyHashes: Int32Array, values: Vector, rows: Int32Array): void {
    const hashes = digest(textsAt(values, rows).spans(), 'hashSpans');
    kernel.pairHashes(hashes.byteOffset, scratch.place(keyHashes), hashes.length);
    this.pairs.add(hashes);
    this.rows += rows.length;
  }
}
