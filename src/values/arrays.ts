type NumberArray = Float64Array | Int32Array | Uint8Array;

/** Returns `array`, or a copy with room for `length` items in which the new ones are `fill`. */
export function grown<T extends NumberArray>(array: T, length: number, fill = 0): T {
  if (length <= array.length) return array;
  const Type = array.constructor as new (length: number) => T;
  const larger = new Type(Math.max(length, array.length * 2));
  larger.set(array);
  if (fill !== 0) larger.fill(fill, array.length);
  return larger;
}

/** The items of `array` at `indexes`. */
export function taken<T extends NumberArray>(array: T, indexes: Int32Array): T {
  const Type = array.constructor as new (length: number) => T;
  const result = new Type(indexes.length);
  for (let i = 0; i < indexes.length; i++) result[i] = array[indexes[i]];
  return result;
}

let counting = new Int32Array(0);

/** The whole numbers from `start` up to `end`. The array is shared: never write to it. */
export function range(start: number, end: number): Int32Array {
  if (counting.length < end) {
    counting = new Int32Array(Math.max(end, counting.length * 2));
    for (let i = 0; i < counting.length; i++) counting[i] = i;
  }
  return counting.subarray(start, end);
}

/** Calls `visit` with the numbers below `count`, in runs that stay in the processor's cache. */
export function inRuns(count: number, visit: (indexes: Int32Array) => void): void {
  for (let start = 0; start < count; start += 8192) visit(range(start, Math.min(start + 8192, count)));
}

/** Items sorted by the bucket that owns each; within a bucket they keep their order. */
export class Buckets {
  readonly starts: Int32Array;
  readonly items: Int32Array;

  constructor(owners: Int32Array, bucketCount: number) {
    const starts = new Int32Array(bucketCount + 2);
    for (let i = 0; i < owners.length; i++) starts[owners[i] + 2]++;
    for (let bucket = 2; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    const items = new Int32Array(owners.length);
    for (let i = 0; i < owners.length; i++) items[starts[owners[i] + 1]++] = i;
    this.starts = starts;
    this.items = items;
  }

  of(bucket: number): Int32Array {
    return this.items.subarray(this.starts[bucket], this.starts[bucket + 1]);
  }

  /** The items of several buckets one after another, and how many each has. */
  gather(buckets: Int32Array): { counts: Int32Array; items: Int32Array } {
    const { starts, items: all } = this;
    const counts = buckets.map((bucket) => starts[bucket + 1] - starts[bucket]);
    const items = new Int32Array(counts.reduce((sum, count) => sum + count, 0));
    let filled = 0;
    for (const bucket of buckets) {
      for (let i = starts[bucket]; i < starts[bucket + 1]; i++) items[filled++] = all[i];
    }
    return { counts, items };
  }
}

/** Each of `values`, as many times as its count says. */
export function repeated(values: Int32Array, counts: Int32Array): Int32Array {
  const result = new Int32Array(counts.reduce((sum, count) => sum + count, 0));
  let filled = 0;
  for (let i = 0; i < values.length; i++) {
    for (let left = counts[i]; left > 0; left--) result[filled++] = values[i];
  }
  return result;
}

/** An array of this size fits a core's cache, but is pushed out of it by the text between two batches. */
const WARMED_ITEMS = { least: 2 ** 13, most: 2 ** 18 };

/**
 * Reads through the first `length` items before `visits` random ones are updated, where that pays: fetching memory in
 * order is several times as fast. The sum is returned only so that the loop is not optimised away.
 */
export function warm(array: Float64Array, length: number, visits: number): number {
  let sum = 0;
  if (length < WARMED_ITEMS.least || length > WARMED_ITEMS.most || length > 16 * visits) return sum;
  for (let i = 0; i < length; i += 8) sum += array[i];
  return sum;
}
