import { GroupTable, type Adoption, type Piece } from './group-table.js';
import { allowancesOf, type Job } from '../job.js';
import { KeyCensus } from './key-census.js';
import { FIRST_BITS, refuseOversize, storeSplit, type MergeRoom, type Part } from './parts.js';
import { SpillStore } from './spill-store.js';
import type { StateLayout } from './state-layout.js';

/** A table with more keys than this has left the processor's cache. */
const CACHED_KEYS = 130_000;
/** Looking keys up in such a table pays only once each has come this many times. */
const WORTHWHILE_REPEATS = 4;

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
  private shedIntake = 0;
  private readonly census = new KeyCensus();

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

  /** Sheds a table that is past its allowance, is mostly long lists, or has many keys that seldom come again. */
  relieve(): void {
    const { table } = this;
    const isFutile = table.size > CACHED_KEYS && (table.passesOn || this.areKeysRare());
    const listed = table.states.reduce((sum, state) => sum + (state.onlyLists ? state.bytes : 0), 0);
    const isLong = listed > Math.max(LISTED_BYTES, 16 * (table.bytes - listed));
    if (!isFutile && !isLong && table.bytes <= this.tableAllowance) return;
    if (table.size === 1) refuseOversize(table, this.memory);
    this.shed();
    // Rows of rare keys are passed on as they are, to be combined in parts that do fit the cache.
    if (this.census.estimate > CACHED_KEYS * 0.9 && this.areKeysRare()) this.clear(FIRST_BITS);
  }

  shed(): void {
    storeSplit(this.table, 0, this.spillStore, this.parts, this.census);
    this.shedIntake += this.table.intake;
    this.clear();
  }

  close(): void {
    this.table.free();
    this.spillStore.close();
  }

  clear(clusterBits?: number): void {
    this.table.free();
    this.table = new GroupTable(this.layout, clusterBits);
  }

  /** It is judged over all that has gone in, so what is shed stays within a multiple of the number of keys. */
  private areKeysRare(): boolean {
    const { intake, size } = this.table;
    return this.shedIntake + intake < WORTHWHILE_REPEATS * Math.max(this.census.estimate, size);
  }
}
