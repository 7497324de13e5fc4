// Picking rows. A list of rows or of indexes is an array of u32, and is never empty here.
import { spanLength } from '../memory/bytes';
import { maskOf } from '../memory/masks';
import { copyOver } from '../memory/vectors';

// @inline
export function itemAt(list: usize, index: usize): usize {
  return load<usize>(list + (index << 2));
}

/** Whether a list of rows, which rise, has all from 0 on. A hot loop has a form for that, which need not load them. */
// @inline
export function isDense(rows: usize, count: usize): bool {
  return itemAt(rows, count - 1) == count - 1;
}

/** Call such a loop with 0 for `rows` if it is dense: the optimiser merges two that differ in one argument alone. */
// @inline
export function rowAt(rows: usize, index: usize, dense: bool): usize {
  return dense ? index : itemAt(rows, index);
}

export function gatherOnes(from: usize, indexes: usize, count: usize, out: usize): void {
  let i: usize = 0;
  do store<u8>(out + i, load<u8>(from + itemAt(indexes, i)));
  while (++i < count);
}

export function gatherFours(from: usize, indexes: usize, count: usize, out: usize): void {
  let i: usize = 0;
  do store<u32>(out + (i << 2), itemAt(from, itemAt(indexes, i)));
  while (++i < count);
}

export function gatherEights(from: usize, indexes: usize, count: usize, out: usize): void {
  let i: usize = 0;
  do store<u64>(out + (i << 3), load<u64>(from + (itemAt(indexes, i) << 3)));
  while (++i < count);
}

export function markRows(rows: usize, count: usize, mark: u32, out: usize): void {
  for (let i: usize = 0; i < count; i++) store<u8>(out + itemAt(rows, i), mark);
}

export function scatterOnes(from: usize, indexes: usize, count: usize, out: usize): void {
  let i: usize = 0;
  do store<u8>(out + itemAt(indexes, i), load<u8>(from + i));
  while (++i < count);
}

export function scatterFours(from: usize, indexes: usize, count: usize, out: usize): void {
  let i: usize = 0;
  do store<u32>(out + (itemAt(indexes, i) << 2), itemAt(from, i));
  while (++i < count);
}

export function scatterEights(from: usize, indexes: usize, count: usize, out: usize): void {
  let i: usize = 0;
  do store<u64>(out + (itemAt(indexes, i) << 3), load<u64>(from + (i << 3)));
  while (++i < count);
}

/** Sets each item of a list, from `start` up to `end`, to its index. */
export function countUp(list: usize, start: usize, end: usize): void {
  for (let i = start; i < end; i++) store<usize>(list + (i << 2), i);
}

/** Writes `base` plus each of some i32, as doubles. */
export function offsetIntegers(integers: usize, count: usize, base: f64, out: usize): void {
  for (let i: usize = 0; i < count; i++) store<f64>(out + (i << 3), base + f64(i32(itemAt(integers, i))));
}

export function hasNaN(at: usize, count: usize): bool {
  const end = at + (count << 3);
  for (; at + 32 <= end; at += 32) {
    const front = v128.load(at);
    const back = v128.load(at, 16);
    if (v128.any_true(v128.or(f64x2.ne(front, front), f64x2.ne(back, back)))) return true;
  }
  for (; at < end; at += 8) if (isNaN(load<f64>(at))) return true;
  return false;
}

// Each of these copies to `out` the rows that pass its test, with no branch on the test, and returns how many.

export function keepEqual(bytes: usize, rows: usize, count: usize, out: usize, wanted: u32): usize {
  let kept: usize = 0;
  let i: usize = 0;
  do {
    const row = itemAt(rows, i);
    store<usize>(out + (kept << 2), row);
    kept += usize(u32(load<u8>(bytes + row)) == wanted);
  } while (++i < count);
  return kept;
}

/** As `keepEqual` for all rows below `count`, which takes time only for those that it keeps. */
export function listEqual(bytes: usize, count: usize, out: usize, wanted: u32): usize {
  let at = out;
  for (let row: usize = 0; row < count; row += 64) {
    for (let bits = equalAmong(bytes + row, count - row, wanted); bits != 0; bits &= bits - 1, at += 4)
      store<usize>(at, row + usize(ctz(bits)));
  }
  return (at - out) >> 2;
}

export function countEqual(bytes: usize, count: usize, wanted: u32): usize {
  let found: u64 = 0;
  for (let row: usize = 0; row < count; row += 64) found += popcnt(equalAmong(bytes + row, count - row, wanted));
  return usize(found);
}

/** A bit for each of 64 bytes, or for as many as are left. */
// @inline
function equalAmong(at: usize, left: usize, wanted: u32): u64 {
  const bits = maskOf(v128.load(at), v128.load(at, 16), v128.load(at, 32), v128.load(at, 48), wanted);
  return left < 64 ? bits & ((u64(1) << left) - 1) : bits;
}

export function keepNotNaN(doubles: usize, rows: usize, count: usize, out: usize): usize {
  let kept: usize = 0;
  let i: usize = 0;
  do {
    const row = itemAt(rows, i);
    store<usize>(out + (kept << 2), row);
    kept += usize(!isNaN(load<f64>(doubles + (row << 3))));
  } while (++i < count);
  return kept;
}

export function keepNotEmpty(spans: usize, rows: usize, count: usize, out: usize): usize {
  let kept: usize = 0;
  let i: usize = 0;
  do {
    const row = itemAt(rows, i);
    store<usize>(out + (kept << 2), row);
    kept += usize(spanLength(spans, row) != 0);
  } while (++i < count);
  return kept;
}

// These two are stable counting sorts. `starts` has two more entries than there are groupIds, all zero; they leave in
// it where each group's items start.

/** Sorts the numbers below `count` by their group. */
export function sortByGroup(groupIds: usize, count: usize, starts: usize, groupCount: usize, out: usize): void {
  countByGroup(groupIds, count, starts, groupCount);
  for (let i: usize = 0; i < count; i++) store<usize>(out + (nextPlace(starts, itemAt(groupIds, i)) << 2), i);
}

export function sortEightsByGroup(
  groupIds: usize,
  count: usize,
  starts: usize,
  groupCount: usize,
  from: usize,
  out: usize,
): void {
  countByGroup(groupIds, count, starts, groupCount);
  for (let i: usize = 0; i < count; i++)
    store<u64>(out + (nextPlace(starts, itemAt(groupIds, i)) << 3), load<u64>(from + (i << 3)));
}

export function countByGroup(groupIds: usize, count: usize, starts: usize, groupCount: usize): void {
  for (let i: usize = 0; i < count; i++) nextPlace(starts + 4, itemAt(groupIds, i));
  for (let slot = starts; slot < starts + (groupCount << 2); slot += 4) {
    store<u32>(slot, load<u32>(slot, 8) + load<u32>(slot, 4), 8);
  }
}

// @inline
export function nextPlace(starts: usize, group: usize): usize {
  const place = load<usize>(starts + (group << 2), 4);
  store<usize>(starts + (group << 2), place + 1, 4);
  return place;
}

/** Copies the run from `starts[r]` to `starts[r + 1]` of items of `itemBytes`, for each `r` in `runs`. */
export function gatherRuns(from: usize, itemBytes: usize, starts: usize, runs: usize, count: usize, out: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const start = itemAt(starts, itemAt(runs, i)) * itemBytes;
    const size = itemAt(starts, itemAt(runs, i) + 1) * itemBytes - start;
    copyOver(out, from + start, size);
    out += size;
  }
}

/** Writes the length of each run, and returns their sum. */
export function measureRuns(starts: usize, runs: usize, count: usize, out: usize): usize {
  let total: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const length = itemAt(starts, itemAt(runs, i) + 1) - itemAt(starts, itemAt(runs, i));
    store<usize>(out + (i << 2), length);
    total += length;
  }
  return total;
}
