// Looks a column of keys up in a table. The work is done in short loops with few branches, so that the cache misses
// of many rows overlap: first in the cache of short keys, then in the likely slots, and only then one key at a time.
import { lengthOf, spanAt, startOf } from '../memory/bytes';
import { fetch } from '../memory/fetching';
import { hashSpans } from './hash';
import { fitCache, lookUp, mustGrow, remember, RUN } from './cache';
import { fitsLine } from './lines';
import { gatherEights, itemAt, scatterFours } from '../selection/selection';
import { Entry, ENTRY_HEAD, findOrAdd, reserveKeys, Table } from './table';
import { sameBytes } from '../memory/vectors';

/** A table with more keys than this does not stay in the processor's cache. */
const NEAR_KEYS: u32 = 4096;
/** After a run in which the cache knew few keys, so many runs go past it. */
const UNCACHED_RUNS: u32 = 15;
const ROWS_BEFORE_CACHING: u32 = 8;

const UNCACHED = memory.data(i32(RUN) << 2, 16);
const UNCACHED_SPANS = memory.data(i32(RUN) << 3, 16);
const UNCACHED_IDS = memory.data(i32(RUN) << 2, 16);
const HASHES = memory.data(i32(RUN) << 2, 16);
const GUESSES = memory.data(i32(RUN) << 2, 16);
const MISSES = memory.data(i32(RUN) << 2, 16);
/** An entry that equals no key. */
const NO_ENTRY = memory.data<i32>([0, -1, 0, 0, 0, 0]);

/** For a table that is to get about so many keys. Its cache would take some rows of each to fill, so it is put off. */
export function expectKeys(table: Table, keyCount: u32): void {
  reserveKeys(table, keyCount);
  table.uncachedRuns += keyCount / (u32(RUN) / ROWS_BEFORE_CACHING);
}

/** Writes the id of each span to `ids`, and the row in which each new id first came to `firstRows`. */
export function intern(table: Table, spans: usize, rows: usize, ids: usize, firstRows: usize): void {
  const known = table.size;
  for (let first: usize = 0; first < rows; first += RUN) {
    const count = min(RUN, rows - first);
    let fresh = table.size;
    // While most keys are new, a larger cache would be cleared for nothing.
    if (table.uncachedRuns > 0 || count < RUN || (table.isFilling && mustGrow(table.cache, table.used))) {
      table.uncachedRuns -= u32(table.uncachedRuns > 0);
      internRun(table, spans + (first << 3), count, ids + (first << 2));
    } else {
      internCachedRun(table, spans + (first << 3), ids + (first << 2));
    }
    for (let row = first; fresh < table.size; row++) {
      if (itemAt(ids, row) == fresh) store<usize>(firstRows + ((fresh++ - known) << 2), row);
    }
  }
}

function internCachedRun(table: Table, spans: usize, ids: usize): void {
  // With many rows, even few keys get many slots, so that nearly all are where they are guessed to be.
  reserveKeys(table, u32(RUN));
  const cache = table.cache;
  fitCache(cache, table.used, cache.isWide);
  const missed = lookUp(cache, spans, ids, UNCACHED);
  if (missed == 0) return;

  const size = table.size;
  gatherEights(spans, UNCACHED, missed, UNCACHED_SPANS);
  internRun(table, UNCACHED_SPANS, missed, UNCACHED_IDS);
  scatterFours(UNCACHED_IDS, UNCACHED, missed, ids);
  if (!cache.isWide && countOnlyWide(UNCACHED_SPANS, missed) > RUN / 8) return fitCache(cache, table.used, true);
  const remembered = remember(cache, UNCACHED_SPANS, UNCACHED_IDS, missed);
  // Keys that are long, or new, would have been missed by any cache.
  if (missed - remembered + usize(table.size - size) > (RUN * 3) / 4) table.uncachedRuns = UNCACHED_RUNS;
}

function countOnlyWide(spans: usize, rows: usize): usize {
  let count: usize = 0;
  for (let row: usize = 0; row < rows; row++)
    count += usize(fitsLine(spanAt(spans, row), true)) - usize(fitsLine(spanAt(spans, row), false));
  return count;
}

function internRun(table: Table, spans: usize, count: usize, ids: usize): void {
  hashSpans(spans, count, HASHES);
  const isFar = table.used > NEAR_KEYS;
  if (isFar) fetchSlots(table, count);
  const size = table.size;
  if (table.isFilling) for (let row: usize = 0; row < count; row++) enter(table, spans, row, ids);
  else enterKnown(table, spans, count, ids, isFar);
  table.isFilling = u32((table.size - size) * 2 > u32(count));
}

/** For a run in which most keys are likely to be in the table. */
function enterKnown(table: Table, spans: usize, count: usize, ids: usize, isFar: bool): void {
  guessEntries(table, count);
  if (isFar) fetch(GUESSES, count);
  const missed = listMisses(spans, count, ids);
  for (let miss: usize = 0; miss < missed; miss++) enter(table, spans, itemAt(MISSES, miss), ids);
}

// @inline
function enter(table: Table, spans: usize, row: usize, ids: usize): void {
  const span = spanAt(spans, row);
  const hash = u32(itemAt(HASHES, row));
  store<u32>(ids + (row << 2), findOrAdd(table, startOf(span), lengthOf(span), hash, table.matching));
}

function fetchSlots(table: Table, count: usize): void {
  const slots = i32x4.splat(i32(table.slots));
  const mask = i32x4.splat(table.mask);
  for (let at: usize = 0; at < count << 2; at += 16)
    v128.store(GUESSES + at, i32x4.add(slots, i32x4.shl(v128.and(v128.load(HASHES + at), mask), 3)));
  fetch(GUESSES, count);
}

/** For each hash, the entry in its first or second slot that has that hash. */
function guessEntries(table: Table, count: usize): void {
  const slots = table.slots;
  const mask = table.mask;
  let at: usize = 0;
  do {
    const hash = load<u32>(HASHES + at);
    const slot = slots + ((hash & mask) << 3);
    const home = load<u64>(slot);
    const chosen = home ^ ((home ^ load<u64>(slot, 8)) & -u64(u32(home) != hash));
    const entry = u32(chosen >> 32) & -u32(u32(chosen) == hash);
    store<u32>(GUESSES + at, entry | (u32(NO_ENTRY) & -u32(entry == 0)));
  } while ((at += 4) < count << 2);
}

/** Writes each guess's id, lists the rows whose guess is not their key, and returns how many. */
function listMisses(spans: usize, count: usize, ids: usize): usize {
  let missed: usize = 0;
  let row: usize = 0;
  do {
    const entry = itemAt(GUESSES, row);
    const span = spanAt(spans, row);
    const length = lengthOf(span);
    const isOtherLength = usize(changetype<Entry>(entry).length != length);
    const isSame = sameBytes(entry + ENTRY_HEAD, startOf(span), length & (isOtherLength - 1));
    store<u32>(ids + (row << 2), changetype<Entry>(entry).id);
    store<usize>(MISSES + (missed << 2), row);
    missed += usize(!isSame) | isOtherLength;
  } while (++row < count);
  return missed;
}
