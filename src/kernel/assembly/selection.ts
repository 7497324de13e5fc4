// Picking rows. A list of rows or of indexes is an array of u32, and is never empty here.
import { spanLength } from './bytes';

// @inline
export function itemAt(list: usize, index: usize): usize {
  return load<usize>(list + (index << 2));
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

export function scatterFours(from: usize, indexes: usize, count: usize, out: usize): void {
  let i: usize = 0;
  do store<u32>(out + (itemAt(indexes, i) << 2), itemAt(from, i));
  while (++i < count);
}

// Each of these copies to `out` the rows that pass its test, with no branch on the test, and returns how many.

/** True is 2, as in values/truths.ts. */
export function keepTrue(truths: usize, rows: usize, count: usize, out: usize): usize {
  let kept: usize = 0;
  let i: usize = 0;
  do {
    const row = itemAt(rows, i);
    store<usize>(out + (kept << 2), row);
    kept += usize(load<u8>(truths + row)) >> 1;
  } while (++i < count);
  return kept;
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

/** Sorts the numbers below `count` by their owner. `starts` has two more entries than there are owners, all zero. */
export function sortByOwner(owners: usize, count: usize, starts: usize, ownerCount: usize, out: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const slot = starts + (itemAt(owners, i) << 2);
    store<u32>(slot, load<u32>(slot, 8) + 1, 8);
  }
  for (let slot = starts; slot < starts + (ownerCount << 2); slot += 4) {
    store<u32>(slot, load<u32>(slot, 8) + load<u32>(slot, 4), 8);
  }
  for (let i: usize = 0; i < count; i++) {
    const slot = starts + (itemAt(owners, i) << 2);
    const place = load<usize>(slot, 4);
    store<usize>(out + (place << 2), i);
    store<usize>(slot, place + 1, 4);
  }
}

/** Writes the digit of 12 bits at `shift` of each row's whole number less `lowest`. */
export function digitsOf(doubles: usize, rows: usize, count: usize, lowest: f64, shift: u32, out: usize): void {
  for (let i: usize = 0; i < count; i++) {
    store<u32>(out + (i << 2), u32(u64(load<f64>(doubles + (itemAt(rows, i) << 3)) - lowest) >> shift) & 0xfff);
  }
}
