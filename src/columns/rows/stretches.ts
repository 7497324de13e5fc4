// Lists that hold one stretch of items for each key, end to end. Results are in scratch memory.
import { kernel } from '../../kernel/instance.js';
import { scratch, withScratch } from '../../kernel/scratch.js';

export function totalOf(counts: Int32Array): number {
  let total = 0;
  for (let i = 0; i < counts.length; i++) total += counts[i];
  return total;
}

/** Each of `values`, as many times as its count says. */
export function spread(values: Int32Array, counts: Int32Array): Int32Array {
  const out = scratch.integers(totalOf(counts));
  kernel.repeatFours(scratch.place(values), scratch.place(counts), counts.length, out.byteOffset);
  return out;
}

/** Sorts each stretch of `keys`, stably, and of the `items` beside them. Both are in scratch memory. */
export function sortStretches(counts: Int32Array, keys: Float64Array, items: Int32Array): void {
  withScratch(() => {
    const spare = scratch.address(keys.length * 6);
    kernel.sortStretches(scratch.place(counts), counts.length, keys.byteOffset, items.byteOffset, spare);
  });
}

/** The first `size` items of each stretch. */
export function headsOf(counts: Int32Array, items: Int32Array, size: number): Int32Array {
  const heads = scratch.integers(Math.min(items.length, size * counts.length));
  let filled = 0;
  for (let stretch = 0, start = 0; stretch < counts.length; start += counts[stretch++]) {
    for (let i = 0; i < Math.min(counts[stretch], size); i++) heads[filled++] = items[start + i];
  }
  return heads.subarray(0, filled);
}
