import { Buckets } from '../../columns/buckets.js';
import { kernel } from '../../kernel/instance.js';
import { gatherIntegers } from '../../columns/selection.js';
import { copyInto, grown } from '../../base/arrays.js';

/** For a state that keeps many entries in one list: the key that owns each entry. */
export class GroupIds {
  length = 0;
  keyCount = 0;
  private groupIds = new Int32Array(0);
  private buckets?: Buckets;
  private sortedValues?: Buckets<Float64Array>;

  /** Adds an entry for the key of each of `rows`. */
  append(ids: Int32Array, rows: Int32Array): void {
    this.groupIds = grown(this.groupIds, this.length + rows.length);
    copyInto(this.groupIds, gatherIntegers(ids, rows), this.length);
    this.length += rows.length;
    this.free();
  }

  list(): Int32Array {
    return this.groupIds.subarray(0, this.length);
  }

  /** The entries of these keys, one key after another, and how many each has. */
  gather(ids: Int32Array): { counts: Int32Array; items: Int32Array } {
    if (this.buckets?.count !== this.keyCount) this.free();
    return (this.buckets ??= Buckets.ofIndexes(this.list(), this.keyCount, kernel.allocate)).gather(ids);
  }

  /** As `gather`, with the entries' values in place of their numbers. */
  gatherValues(ids: Int32Array, values: Float64Array): { counts: Int32Array; items: Float64Array } {
    if (this.sortedValues?.count !== this.keyCount) this.free();
    return (this.sortedValues ??= Buckets.ofDoubles(this.list(), this.keyCount, values)).gather(ids);
  }

  /** Gives back what was sorted, which is done again when it is next needed. */
  free(): void {
    this.buckets?.free();
    this.sortedValues?.free();
    this.buckets = this.sortedValues = undefined;
  }
}
