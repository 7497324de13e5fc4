import type { Entered } from '../../columns/keys/key-table.js';
import { gatherDoubles, gatherIntegers } from '../../columns/rows/selection.js';
import { kernel } from '../../kernel/instance.js';
import { KeptDoubles } from '../../kernel/kept.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { GroupIds } from './group-ids.js';

/** For a state whose entries are the distinct values of each key: whose each entry is, and how often it came. */
export class Occurrences {
  readonly groupIds = new GroupIds();
  private readonly times = new KeptDoubles();

  get bytes(): number {
    return this.groupIds.length * 20 + this.groupIds.keyCount * 4;
  }

  /** Each row belongs to the key beside it, and counts once unless `times` says otherwise. */
  record({ ids, firstRows }: Entered, groupIds: Int32Array, times?: Float64Array): void {
    if (ids.length === 0) return;
    this.groupIds.append(gatherIntegers(groupIds, firstRows));
    const { length } = this.groupIds;
    const counts = this.times.grow(length).byteOffset;
    if (times) kernel.addCounts(counts, scratch.place(ids), ids.length, scratch.place(times));
    else kernel.countRows(counts, length, scratch.place(ids), scratch.place(range(0, ids.length)), ids.length);
  }

  timesOf(entries: Int32Array): Float64Array {
    return gatherDoubles(this.times.array, entries);
  }

  free(): void {
    this.groupIds.free();
    this.times.free();
  }
}
