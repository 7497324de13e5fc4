// Lists that hold one stretch of items for each key, end to end. Results are in scratch memory.
import { kernel } from '../../kernel/instance.js';
import { scratch, withScratch } from '../../kernel/scratch.js';

/** Each of `values`, as many times as its count says. */
export function spread(values: Int32Array, counts: Int32Array): Int32Array {
  const stretches = [scratch.place(counts), counts.length] as const;
  const out = scratch.integers(kernel.totalOfCounts(...stretches));
  kernel.repeatFours(scratch.place(values), ...stretches, out.byteOffset);
  return out;
}

/**
 * Sorts each stretch of `keys`, and of the `items` beside them. Both are in scratch memory. Of equal keys the items keep
 * their order, or take that of their doubles in `ranks`.
 */
export function sortStretches(counts: Int32Array, keys: Float64Array, items: Int32Array, ranks?: Float64Array): void {
  withScratch(() => {
    const spare = scratch.address(keys.length * 6);
    const stretches = [scratch.place(counts), counts.length, keys.byteOffset, items.byteOffset, spare] as const;
    kernel.sortStretches(...stretches);
    if (ranks) kernel.sortTies(...stretches, scratch.place(ranks));
  });
}

/** The first `size` items of each stretch. */
export function headsOf(counts: Int32Array, items: Int32Array, size: number): Int32Array {
  const heads = scratch.integers(Math.min(items.length, size * counts.length));
  const stretches = [scratch.place(counts), counts.length, scratch.place(items)] as const;
  return heads.subarray(0, kernel.takeHeads(...stretches, Math.min(size, items.length), heads.byteOffset));
}
