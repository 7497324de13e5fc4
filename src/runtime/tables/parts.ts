// Keys split by hash. All of one key's combiners land in one part, so parts merge and finish on their own.
import { Buckets } from '../../columns/rows/buckets.js';
import { bitsOf } from '../../columns/keys/hash-bits.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { inRuns } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';
import { copyInto, inGroups } from '../../base/arrays.js';
import { GroupTable, type Piece } from './group-table.js';
import type { KeyCensus } from './key-census.js';
import { refuseOversize } from './oversize.js';
import { combinePassed, isPassed } from './passed-rows.js';
import { fetchStored, type SpillStore, type Stored } from './spill-store.js';
import type { StateLayout } from './state-layout.js';

/** The pieces of one part, of combiners or of passed rows, in the order in which they were made. */
export type Part = Stored[];

export const FIRST_BITS = 6;
const FURTHER_BITS = 3;
const DEEPEST_LEVEL = 8;
export const PART_COUNT = 2 ** FIRST_BITS;

/** A table with more keys than this has left the processor's cache. */
export const CACHED_KEYS = 130_000;
/** Looking keys or values up in such a table pays only once each has come this many times. */
export const WORTHWHILE_REPEATS = 4;

/** So many states push each other out of the cache, so a quarter of the parts are saved together. */
const MANY_STATES = 8;

/** A merged table is finished in one go, so it is split beyond this even where memory would allow more. */
const MAX_MERGED_BYTES = 128 * 2 ** 20;

/** A table's keys by part. Each further level splits a part by the next bits of the hash. */
export function* split(table: GroupTable, level: number, census?: KeyCensus): Generator<[number, Piece]> {
  const bits = level === 0 ? FIRST_BITS : FURTHER_BITS;
  const skipped = FIRST_BITS + level * FURTHER_BITS - bits;
  const count = 2 ** bits;
  const parts = integersAt(kernel.allocate(table.size * 4), table.size);
  inRuns(table.size, (ids) =>
    withScratch(() => {
      const hashes = table.keys.hashes(ids);
      census?.add(hashes);
      copyInto(parts, bitsOf(hashes, skipped, bits), ids[0]);
    }),
  );
  const buckets = Buckets.ofIndexes(parts, count, kernel.allocate);
  kernel.release(parts.byteOffset);
  try {
    const atOnce = table.states.length >= MANY_STATES ? count / 4 : 1;
    for (const some of inGroups([...buckets.filled()], () => 1, atOnce)) {
      const pieces = table.saveEach(some.map((part) => buckets.of(part)));
      for (const [index, part] of some.entries()) yield [part, pieces[index]];
    }
  } finally {
    buckets.free();
  }
}

export function storeSplit(
  table: GroupTable,
  level: number,
  spillStore: SpillStore,
  parts: Part[],
  census?: KeyCensus,
): void {
  for (const [part, piece] of split(table, level, census)) (parts[part] ??= []).push(spillStore.put(piece));
}

export function mergeStored(stored: Stored, table: GroupTable): void {
  const piece = fetchStored(stored);
  if (isPassed(piece)) combinePassed(piece, table);
  else table.merge(piece);
}

export interface MergeRoom {
  layout: StateLayout;
  spillStore: SpillStore;
  tableAllowance: number;
  memory: number;
  lastMergedSize: number;
}

/** Merges a part's pieces into one table, or into several if one would be too large. Each lasts until the next. */
export function* mergedTables(pieces: Part, room: MergeRoom, kept?: number[], level = 1): Generator<GroupTable> {
  const allowance = Math.min(room.tableAllowance, MAX_MERGED_BYTES);
  const smallerParts: Part[] = [];
  let table = new GroupTable(room.layout, kept);
  // Parts are alike in size, so the last one merged says how many keys to expect.
  table.keys.reserve(room.lastMergedSize);
  const storeTable = (): void => {
    storeSplit(table, level, room.spillStore, smallerParts);
    table.free();
    table = new GroupTable(room.layout, kept);
  };
  try {
    for (const stored of pieces) {
      mergeStored(stored, table);
      if (table.size === 1 || level > DEEPEST_LEVEL) refuseOversize(table, room.memory);
      else if (table.bytes > allowance) storeTable();
    }
    if (smallerParts.length > 0) storeTable();
    else if (table.size > 0) yield table;
    room.lastMergedSize = table.size;
  } finally {
    table.free();
  }
  for (const part of smallerParts.filter(Boolean)) yield* mergedTables(part, room, kept, level + 1);
}
