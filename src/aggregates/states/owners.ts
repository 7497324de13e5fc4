import { Buckets } from '../../kernel/buckets.js';
import { gatherIntegers } from '../../kernel/selection.js';
import { copyInto, grown } from '../../values/arrays.js';

/** For a state that keeps many entries in one list: the key that owns each entry. */
export class Owners {
  length = 0;
  keyCount = 0;
  private owners = new Int32Array(0);
  private buckets?: Buckets;

  /** Adds an entry for the key of each of `rows`. */
  append(ids: Int32Array, rows: Int32Array): void {
    this.owners = grown(this.owners, this.length + rows.length);
    copyInto(this.owners, gatherIntegers(ids, rows), this.length);
    this.length += rows.length;
    this.buckets = undefined;
  }

  list(): Int32Array {
    return this.owners.subarray(0, this.length);
  }

  /** The entries of these keys, one key after another, and how many each has. */
  gather(ids: Int32Array): { counts: Int32Array; items: Int32Array } {
    if (this.buckets?.starts.length !== this.keyCount + 2) {
      this.buckets = new Buckets(this.list(), this.keyCount);
    }
    return this.buckets.gather(ids);
  }
}
