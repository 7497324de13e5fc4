import { GroupTable, type Adoption, type Piece } from './group-table.js';
import { allowancesOf, type Job } from '../job.js';
import { refuseOversize, storeSplit, type MergeRoom, type Part } from './parts.js';
import { SpillStore } from './spill-store.js';
import type { StateLayout } from './state-layout.js';

/** A table with more keys than this has left the processor's cache. */
const CACHED_KEYS = 230_000;

/** Lists of values are quicker to sort by key in pieces of this size. */
const LISTED_BYTES = 12 * 2 ** 20;

/** One thread's combiners: a table, and the parts that it has shed. */
export class Store implements MergeRoom {
  table: GroupTable;
  readonly spillStore: SpillStore;
  readonly tableAllowance: number;
  readonly memory: number;
  /** Empty until the table has been shed once. */
  parts: Part[] = [];
  lastMergedSize = 0;
  private shedKeys = 0;

  constructor(
    readonly layout: StateLayout,
    job: Job,
  ) {
    const allowances = allowancesOf(job);
    this.table = new GroupTable(layout);
    this.spillStore = new SpillStore(allowances.spillStore);
    this.tableAllowance = allowances.table;
    this.memory = job.memory;
  }

  absorb(piece: Piece, adoption?: Adoption): void {
    this.table.merge(piece, adoption);
    this.relieve();
  }

  /**
   * Sheds a table that is past its allowance, is mostly long lists, or has many keys that seldom come again. The last limit
   * rises with the keys shed, so that keys which do come again are shed a few times at most.
   */
  relieve(): void {
    const { table } = this;
    const isFutile = table.size > Math.max(CACHED_KEYS, this.shedKeys / 24) && table.size > 0.9 * table.intake;
    const listed = table.states.reduce((sum, state) => sum + (state.onlyLists ? state.bytes : 0), 0);
    const isLong = listed > Math.max(LISTED_BYTES, 16 * (table.bytes - listed));
    if (!isFutile && !isLong && table.bytes <= this.tableAllowance) return;
    if (table.size === 1) refuseOversize(table, this.memory);
    this.shed(true);
  }

  shed(expectsMore = false): void {
    storeSplit(this.table, 0, this.spillStore, this.parts);
    const { size } = this.table;
    this.shedKeys += size;
    this.clear();
    if (expectsMore) this.table.keys.reserve(size);
  }

  close(): void {
    this.table.free();
    this.spillStore.close();
  }

  clear(): void {
    this.table.free();
    this.table = new GroupTable(this.layout);
  }
}
