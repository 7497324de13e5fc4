import { doublesAt, integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import { LIMB_STRIDE } from '../numbers/numbers.js';

/** Items sorted by the bucket that owns each. Within a bucket they keep their order. */
export class Buckets<T extends Int32Array | Float64Array = Int32Array> {
  private constructor(
    readonly starts: Int32Array,
    readonly items: T,
    /** How many of `items` make one. */
    private readonly stride = 1,
  ) {}

  /** Sorts the numbers from 0 up. By default the result is in scratch memory. */
  static ofIndexes(groupIds: Int32Array, bucketCount: number, allocate = scratch.address): Buckets {
    const starts = integersAt(allocate(4 * (bucketCount + 2)), bucketCount + 2).fill(0);
    const items = integersAt(allocate(4 * groupIds.length), groupIds.length);
    withScratch(() =>
      kernel.sortByGroup(scratch.place(groupIds), groupIds.length, starts.byteOffset, bucketCount, items.byteOffset),
    );
    return new Buckets(starts, items);
  }

  /** Moves the values themselves, since fetching them one by one afterwards would miss the cache every time. */
  static ofDoubles(groupIds: Int32Array, bucketCount: number, values: Float64Array): Buckets<Float64Array> {
    const items = doublesAt(kernel.allocate(8 * groupIds.length), groupIds.length);
    return new Buckets(
      moved('sortEightsByGroup', groupIds, bucketCount, values.subarray(0, items.length), items),
      items,
    );
  }

  /** As `ofDoubles`, for the limbs of numbers. */
  static ofLimbs(groupIds: Int32Array, bucketCount: number, limbs: Int32Array): Buckets {
    const items = integersAt(kernel.allocate(4 * limbs.length), limbs.length);
    return new Buckets(moved('sortLimbsByGroup', groupIds, bucketCount, limbs, items), items, LIMB_STRIDE);
  }

  get count(): number {
    return this.starts.length - 2;
  }

  /** The buckets that have any item. */
  filled(): Int32Array {
    const { starts } = this;
    return range(0, this.count).filter((bucket) => starts[bucket] < starts[bucket + 1]);
  }

  of(bucket: number): T {
    return this.items.subarray(this.starts[bucket], this.starts[bucket + 1]) as T;
  }

  /** In scratch memory. */
  countsOf(buckets: Int32Array): Int32Array {
    const counts = scratch.integers(buckets.length);
    kernel.measureRuns(this.starts.byteOffset, scratch.place(buckets), buckets.length, counts.byteOffset);
    return counts;
  }

  /** The items of several buckets one after another, and how many each has, in scratch memory. */
  gather(buckets: Int32Array): { counts: Int32Array; items: T } {
    const runs = [this.starts.byteOffset, scratch.place(buckets), buckets.length] as const;
    const counts = scratch.integers(buckets.length);
    const total = kernel.measureRuns(...runs, counts.byteOffset) * this.stride;
    const items = this.items instanceof Int32Array ? scratch.integers(total) : scratch.doubles(total);
    kernel.gatherRuns(this.items.byteOffset, items.BYTES_PER_ELEMENT * this.stride, ...runs, items.byteOffset);
    return { counts, items: items as T };
  }

  /** For buckets that are not in scratch memory. */
  free(): void {
    for (const array of [this.starts, this.items]) kernel.release(array.byteOffset);
  }
}

/** Sorts `from` into `to`, and gives where each bucket starts. */
function moved(
  sort: 'sortEightsByGroup' | 'sortLimbsByGroup',
  groupIds: Int32Array,
  bucketCount: number,
  from: ArrayBufferView,
  to: ArrayBufferView,
): Int32Array {
  const starts = integersAt(kernel.allocate(4 * (bucketCount + 2)), bucketCount + 2).fill(0);
  withScratch(() => {
    const groups = [scratch.place(groupIds), groupIds.length, starts.byteOffset, bucketCount] as const;
    kernel[sort](...groups, scratch.place(from), to.byteOffset);
  });
  return starts;
}
