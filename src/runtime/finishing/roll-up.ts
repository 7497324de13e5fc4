import { bitsOf } from '../../columns/keys/hash-bits.js';
import { KeySet } from '../../columns/keys/key-set.js';
import { Texts } from '../../columns/texts/texts.js';
import { gatherDoubles } from '../../columns/rows/selection.js';
import { GroupTable } from '../tables/group-table.js';
import { refuseOversize } from '../tables/oversize.js';
import { FIRST_BITS, storeSplit, type Part } from '../tables/parts.js';
import type { Store } from '../tables/store.js';

/** All threads' totals are merged again. Merging a few large groups here first would only go through their values twice. */
const LARGE_GROUP_BYTES = 2 ** 21;
const FEW_LARGE_GROUPS = 8;
/** Totals that seldom meet a second group here are shed while their table is still in the processor's cache. */
const RARE_KEYS = { fewest: 40_000, newShare: 0.8 };

/** One thread's share of one set of totals: groups' states, merged under the keys that the totals keep. */
export class RollUp {
  private table: GroupTable;
  private readonly parts: Part[] = [];
  private largeCount = 0;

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
    const positions = gatherDoubles(groups.keys.positions, ids);
    const areLarge = groups.bytes > LARGE_GROUP_BYTES * groups.size && !groups.layout.hasCustom;
    if (areLarge) this.largeCount += ids.length;
    if (areLarge && this.largeCount <= FEW_LARGE_GROUPS) return this.passOn(groups, ids, fields, positions);
    this.table.mergeAs(groups, ids, fields, positions);
    if (this.table.bytes <= this.allowance && !this.hasRareKeys()) return;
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

  /** A custom merge may depend on its order, and its states cost more to save than to find. */
  private hasRareKeys(): boolean {
    const { size, intake, layout } = this.table;
    return size > RARE_KEYS.fewest && size > RARE_KEYS.newShare * intake && !layout.hasCustom;
  }

  /** Puts each group in the part of its total, as it is. */
  private passOn(groups: GroupTable, ids: Int32Array, fields: readonly Texts[], positions: Float64Array): void {
    const keys = new KeySet(fields.length, groups.layout.plan.ignoresCase);
    const totals = keys.merge(fields, positions, 0).ids;
    bitsOf(keys.hashes(totals), 0, FIRST_BITS).forEach((part, row) => {
      const piece = groups.saveAs(ids.subarray(row, row + 1), keys, totals.subarray(row, row + 1));
      (this.parts[part] ??= []).push(this.store.spillStore.put(piece));
    });
    keys.free();
  }

  private shed(): void {
    storeSplit(this.table, 0, this.store.spillStore, this.parts);
    this.table.free();
    this.table = new GroupTable(this.store.layout, this.kept);
  }
}
