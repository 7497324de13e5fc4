import { Texts } from '../../columns/texts/texts.js';
import { gatherDoubles } from '../../columns/rows/selection.js';
import { GroupTable } from '../tables/group-table.js';
import { refuseOversize } from '../tables/oversize.js';
import { storeSplit, type Part } from '../tables/parts.js';
import type { Store } from '../tables/store.js';

/** One thread's share of one set of totals: groups' states, merged under the keys that the totals keep. */
export class RollUp {
  private table: GroupTable;
  private readonly parts: Part[] = [];

  constructor(
    private readonly kept: readonly number[],
    private readonly store: Store,
    private readonly allowance: number,
  ) {
    this.table = new GroupTable(store.layout, kept);
  }

  add(groups: GroupTable, ids: Int32Array, keys: readonly Texts[]): void {
    const blank = Texts.filled(ids.length, '');
    const fields = keys.map((field, key) => (this.kept.includes(key) ? field : blank));
    this.table.mergeAs(groups, ids, fields, gatherDoubles(groups.keys.positions, ids));
    if (this.table.bytes <= this.allowance) return;
    if (this.table.size === 1) refuseOversize(this.table, this.store.memory);
    this.shed();
  }

  handOver(): Part[] {
    this.shed();
    this.free();
    return this.parts;
  }

  free(): void {
    this.table.free();
  }

  private shed(): void {
    storeSplit(this.table, 0, this.store.spillStore, this.parts);
    this.table.free();
    this.table = new GroupTable(this.store.layout, this.kept);
  }
}
