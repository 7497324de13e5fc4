import { copyInto } from '../../base/arrays.js';
import { Buckets } from '../../columns/rows/buckets.js';
import { kernel } from '../../kernel/instance.js';
import { KeptIntegers } from '../../kernel/kept.js';

/** For a state that keeps many entries in one list: the key that owns each entry. */
export class GroupIds {
  length = 0;
  keyCount = 0;
  private readonly groupIds = new KeptIntegers();
  private buckets?: Buckets;

  /** Adds an entry for each of these keys. */
  append(ids: Int32Array): void {
    // While there is one key nothing is written, since its id is 0. The longest lists are such a key's.
    if (this.keyCount > 1) copyInto(this.groupIds.grow(this.length + ids.length), ids, this.length);
    this.length += ids.length;
    this.forgetOrder();
  }

  list(): Int32Array {
    return this.groupIds.grow(this.length).subarray(0, this.length);
  }

  /** How many entries each of these keys has. */
  countsOf(ids: Int32Array): Int32Array {
    return this.keyCount === 1 ? new Int32Array(ids.length).fill(this.length) : this.sorted().countsOf(ids);
  }

  /** The entries of these keys, one key after another, and how many each has. */
  gather(ids: Int32Array): { counts: Int32Array; items: Int32Array } {
    return this.sorted().gather(ids);
  }

  free(): void {
    this.forgetOrder();
    this.groupIds.free();
  }

  private sorted(): Buckets {
    if (this.buckets?.count !== this.keyCount) this.forgetOrder();
    return (this.buckets ??= Buckets.ofIndexes(this.list(), this.keyCount, kernel.allocate));
  }

  private forgetOrder(): void {
    this.buckets?.free();
    this.buckets = undefined;
  }
}
