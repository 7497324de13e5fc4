import { Buckets, grown } from '../../values/arrays.js';

/** For a state that keeps many entries in one list: the key that owns each entry. */
export class Owners {
  length = 0;
  keyCount = 0;
  private owners = new Int32Array(0);
  private buckets?: Buckets;

  /** Adds an entry for the key of each of `rows`. */
  append(ids: Int32Array, rows: Int32Array): void {
    const owners = (this.owners = grown(this.owners, this.length + rows.length));
    const { length } = this;
    for (let i = 0; i < rows.length; i++) owners[length + i] = ids[rows[i]];
    this.length += rows.length;
    this.buckets = undefined;
  }

  /** The entries of these keys, one key after another, and how many each has. */
  gather(ids: Int32Array): { counts: Int32Array; items: Int32Array } {
    if (this.buckets?.starts.length !== this.keyCount + 2) {
      this.buckets = new Buckets(this.owners.subarray(0, this.length), this.keyCount);
    }
    return this.buckets.gather(ids);
  }
}
