import { GroupTable, type Adoption, type Piece } from './group-table.js';
import { allowancesOf, type Job } from '../job.js';
import { KeyCensus } from './key-census.js';
import { refuseOversize } from './oversize.js';
import {
  CACHED_KEYS,
  FIRST_BITS,
  mergeStored,
  PART_COUNT,
  storeSplit,
  WORTHWHILE_REPEATS,
  type MergeRoom,
  type Part,
} from './parts.js';
import { PassedRows, type Passage } from './passed-rows.js';
import type { Reshaped } from './reshaped.js';
import type { Shipment } from './shipment.js';
import { SpillStore } from './spill-store.js';
import { Spreading } from './spreading.js';
import type { StateLayout } from './state-layout.js';
import { ValueCensus } from './value-census.js';

/** A table of more than this has left the processor's cache, however few its keys. */
const CACHED_BYTES = 24 * 2 ** 20;
/** One that is half so large soon will have, if this share of its rows had a new key. */
const NEW_SHARE = 0.85;
/** A table takes more repeats to pay where few rows are left to use it, or where one thread fills it for all. */
const PATIENT_REPEATS = 8;
/** A row with more values than this is too large to pass on for the sake of one. */
const WIDEST_PASSED = 8;

/** Rows are passed on so many at a time, since each piece has a cost of its own. */
const PASSED_ROWS = 600_000;
const PASSED_BYTES = 32 * 2 ** 20;

/** Lists of values are quicker to sort by key in pieces of this size. */
const LISTED_BYTES = 12 * 2 ** 20;
/** But each list of each piece has a cost of its own. */
const LEAST_LIST_BYTES = 2 ** 19;

/** One thread's combiners: a table, and the parts that it has shed. */
export class Store implements MergeRoom {
  table: GroupTable;
  readonly spillStore: SpillStore;
  readonly tableAllowance: number;
  readonly memory: number;
  /** Empty until the table has been shed once. */
  parts: Part[] = [];
  lastMergedSize = 0;
  /** Until the values are handed over. */
  spreading?: Spreading;
  /** While it is there, it takes the rows in place of the table. */
  private passed?: PassedRows;
  private shedIntake = 0;
  private readonly census = new KeyCensus();
  private valueCensus?: ValueCensus;

  constructor(
    readonly layout: StateLayout,
    job: Job,
  ) {
    const allowances = allowancesOf(job);
    this.table = new GroupTable(layout);
    this.spillStore = new SpillStore(allowances.spillStore);
    this.tableAllowance = allowances.table;
    this.memory = job.memory;
    if (job.needsOnlyAnswers && layout.condensable.length > 0) this.spreading = new Spreading(layout.condensable, this);
  }

  add(batch: Reshaped): void {
    (this.passed ?? this.table).add(this.spreading?.divert(batch) ?? batch);
  }

  absorb(piece: Piece, adoption?: Adoption): void {
    this.table.merge(piece, adoption);
    if (this.isBurdened()) this.shed();
  }

  /** Merges other threads' pieces into the table, which has the only group. */
  absorbAll(pieces: Part): void {
    for (const stored of pieces) {
      mergeStored(stored, this.table);
      refuseOversize(this.table, this.memory);
    }
  }

  /** Takes partitions' combiners in their order. Those of rare keys wait in their parts, which all threads merge. */
  receive(shipment: Shipment): void {
    if (shipment instanceof Uint8Array) return this.absorb(shipment);
    this.census.merge(shipment.census);
    if (!this.areKeysRare(PATIENT_REPEATS)) return shipment.pieces.forEach(([, piece]) => this.absorb(piece));
    if (this.table.size > 0) this.shed();
    for (const [part, piece] of shipment.pieces) (this.parts[part] ??= []).push(this.spillStore.put(piece));
    this.shedIntake += shipment.intake;
  }

  /**
   * Follows each batch. Rows of rare keys or values are passed on as they are, to be combined in parts that fit the cache.
   * `rowsLeft` is about how many more this thread will get of the input at hand.
   */
  relieve(rowsLeft = Infinity): void {
    this.spreading?.relieve(this.table);
    if (!this.isBurdened() && !this.beginsPassingValues()) return;
    this.shed();
    const { layout, census, valueCensus } = this;
    const repeats = rowsLeft < WORTHWHILE_REPEATS * census.estimate ? PATIENT_REPEATS : WORTHWHILE_REPEATS;
    const hasRareKeys = census.estimate > 1 && this.areKeysRare(repeats) && !layout.hasCustom;
    const hasRareValues = valueCensus && valueCensus.repeats < this.passedRepeats(census.estimate);
    if (hasRareKeys || hasRareValues) this.passed = new PassedRows(layout, this.passage(), census, valueCensus);
  }

  shed(): void {
    this.passOn();
    this.spreading?.drainAll(this.table);
    storeSplit(this.table, 0, this.spillStore, this.parts, this.census);
    this.shedIntake += this.table.intake;
    this.clear();
  }

  /** Puts the rows that wait to be passed on in their parts. */
  passOn(): void {
    const { passed } = this;
    if (!passed) return;
    passed.flush();
    this.shedIntake += passed.length;
    passed.free();
    this.passed = undefined;
  }

  handOverValues(slots: readonly number[]): Part[][] {
    const parts = this.spreading!.finish(this.table, slots);
    this.spreading = undefined;
    return parts;
  }

  close(): void {
    this.spreading?.free();
    this.passed?.free();
    this.table.free();
    this.spillStore.close();
  }

  clear(): void {
    this.table.free();
    this.table = new GroupTable(this.layout);
  }

  private passage(): Passage {
    // The batch that passes the limit adds to it.
    const rows =
      1.5 * Math.min(PASSED_ROWS, Math.min(PASSED_BYTES, this.tableAllowance) / (16 * (this.layout.tuple.length + 2)));
    const take = (part: number, piece: Piece): unknown => (this.parts[part] ??= []).push(this.spillStore.put(piece));
    return { bits: FIRST_BITS, pieceRows: rows / PART_COUNT, take };
  }

  /** Whether the table is past its allowance, is mostly long lists, or has many keys that seldom come again. */
  private isBurdened(): boolean {
    const { table, passed } = this;
    if (passed) return passed.length > PASSED_ROWS || passed.bytes > Math.min(PASSED_BYTES, this.tableAllowance);
    const { size, bytes } = table;
    if (size === 1) refuseOversize(table, this.memory);
    if (bytes > this.tableAllowance) return true;
    // Custom states cost more to save than to find.
    const isHalfFull = size > CACHED_KEYS / 2 || bytes > CACHED_BYTES / 2;
    const hasManyKeys = size > CACHED_KEYS || (isHalfFull && size > NEW_SHARE * table.intake);
    if (hasManyKeys && this.areKeysRare() && !this.layout.hasCustom) return true;
    const lists = table.states.filter(({ onlyLists }) => onlyLists);
    const listed = lists.reduce((sum, state) => sum + state.bytes, 0);
    return listed > Math.max(LISTED_BYTES, lists.length * LEAST_LIST_BYTES, 16 * (bytes - listed));
  }

  /** Whether a state that looks values up has just outgrown the cache, with few repeats. That happens once at most. */
  private beginsPassingValues(): boolean {
    const { states, size } = this.table;
    if (this.valueCensus) return false;
    const repeats = this.passedRepeats(size);
    const slot = states.findIndex(
      ({ valueCounts: counts }) => counts && counts.distinct > Math.max(CACHED_KEYS, counts.all / repeats),
    );
    if (slot >= 0) this.valueCensus = new ValueCensus(slot);
    return slot >= 0;
  }

  /** Values are passed on while they come fewer times than this. */
  private passedRepeats(keyCount: number): number {
    const { hasCustom, tuple } = this.layout;
    return keyCount > 1 && !hasCustom && tuple.length <= WIDEST_PASSED ? WORTHWHILE_REPEATS : 0;
  }

  /** It is judged over all that has gone in, so what is shed stays within a multiple of the number of keys. */
  private areKeysRare(repeats = WORTHWHILE_REPEATS): boolean {
    const { intake, size } = this.table;
    return this.shedIntake + intake < repeats * Math.max(this.census.estimate, size);
  }
}
