import { copyInto } from '../../base/arrays.js';
import { KeyTable, type Entered } from '../../columns/keys/key-table.js';
import { gatherIntegers } from '../../columns/rows/selection.js';
import { Matching } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { KeptIntegers } from '../../kernel/kept.js';
import { scratch } from '../../kernel/scratch.js';
import { Occurrences } from './occurrences.js';

/** The distinct whole numbers of each key, and how often each came: what sketches are made of. */
export class IntegerTally {
  private readonly pairs = new KeyTable(Matching.Bytes);
  private readonly values = new KeptIntegers();
  private readonly occurrences = new Occurrences();

  get bytes(): number {
    return this.pairs.bytes + this.occurrences.groupIds.length * 6 + this.occurrences.bytes;
  }

  grow(keyCount: number): void {
    this.occurrences.groupIds.keyCount = keyCount;
  }

  /** Counts each value for the key beside it. Returns the key of each that was new to it. */
  add(groupIds: Int32Array, values: Int32Array, times?: Float64Array): Int32Array {
    const owners = this.occurrences.groupIds;
    const known = owners.length;
    const entered = this.lookUp(groupIds, values);
    this.occurrences.record(entered, groupIds, times);
    copyInto(this.values.grow(owners.length), gatherIntegers(values, entered.firstRows), known);
    return gatherIntegers(groupIds, entered.firstRows);
  }

  /** These keys' values, one key after another. */
  gather(ids: Int32Array): { counts: Int32Array; values: Int32Array; times: Float64Array } {
    const { counts, items } = this.occurrences.groupIds.gather(ids);
    return { counts, values: gatherIntegers(this.values.array, items), times: this.occurrences.timesOf(items) };
  }

  free(): void {
    this.pairs.free();
    this.values.free();
    this.occurrences.free();
  }

  private lookUp(groupIds: Int32Array, values: Int32Array): Entered {
    const spans = scratch.integers(values.length * 2);
    const text = scratch.address(values.length * 8);
    kernel.spellPairs(scratch.place(groupIds), scratch.place(values), values.length, text, spans.byteOffset);
    return this.pairs.intern(spans);
  }
}
