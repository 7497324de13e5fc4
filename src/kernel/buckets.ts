import { copyInto, range } from '../values/arrays.js';
import { kernel } from './instance.js';
import { scratch, withScratch } from './scratch.js';
import { gatherIntegers } from './selection.js';

/** The numbers from 0 up, sorted by the bucket that owns each. Within a bucket they keep their order. */
export class Buckets {
  readonly starts: Int32Array;
  readonly items: Int32Array;

  constructor(owners: Int32Array, bucketCount: number) {
    [this.starts, this.items] = withScratch(() => sortByOwner(owners, bucketCount).map(copyOf));
  }

  of(bucket: number): Int32Array {
    return this.items.subarray(this.starts[bucket], this.starts[bucket + 1]);
  }

  /** The items of several buckets one after another, and how many each has. */
  gather(buckets: Int32Array): { counts: Int32Array; items: Int32Array } {
    return gatherRuns(this.items, this.starts, buckets);
  }
}

/** Some runs of an array one after another, and the length of each. Run `r` is from `starts[r]` to `starts[r + 1]`. */
export function gatherRuns<T extends Int32Array | Float64Array>(
  all: T,
  starts: Int32Array,
  runs: Int32Array,
): { counts: Int32Array; items: T } {
  const counts = new Int32Array(runs.length);
  let total = 0;
  for (let i = 0; i < runs.length; i++) total += counts[i] = starts[runs[i] + 1] - starts[runs[i]];
  const items = new (all.constructor as new (length: number) => T)(total);
  for (let i = 0, filled = 0; i < runs.length; filled += counts[i++]) {
    const start = starts[runs[i]];
    if (counts[i] > 32) items.set(all.subarray(start, start + counts[i]), filled);
    else for (let item = 0; item < counts[i]; item++) items[filled + item] = all[start + item];
  }
  return { counts, items };
}

function copyOf(array: Int32Array): Int32Array {
  const copy = new Int32Array(array.length);
  copyInto(copy, array);
  return copy;
}

const DIGIT_BITS = 12;

/** The indexes of some whole numbers from lowest to highest, by a stable radix sort. The result is in scratch memory. */
export function sortedIndexes(numbers: Float64Array): Int32Array {
  let lowest = Infinity;
  let highest = -Infinity;
  let isSorted = true;
  for (let i = 0; i < numbers.length; i++) {
    if (numbers[i] < lowest) lowest = numbers[i];
    if (numbers[i] >= highest) highest = numbers[i];
    else isSorted = false;
  }
  let indexes = range(0, numbers.length);
  if (isSorted) return indexes;
  const address = scratch.place(numbers);
  const digits = scratch.integers(numbers.length);
  for (let shift = 0; 2 ** shift <= highest - lowest; shift += DIGIT_BITS) {
    kernel.digitsOf(address, scratch.place(indexes), numbers.length, lowest, shift, digits.byteOffset);
    indexes = gatherIntegers(indexes, sortByOwner(digits, 2 ** DIGIT_BITS)[1]);
  }
  return indexes;
}

function sortByOwner(owners: Int32Array, bucketCount: number): [starts: Int32Array, items: Int32Array] {
  const starts = scratch.integers(bucketCount + 2).fill(0);
  const items = scratch.integers(owners.length);
  kernel.sortByOwner(scratch.place(owners), owners.length, starts.byteOffset, bucketCount, items.byteOffset);
  return [starts, items];
}
