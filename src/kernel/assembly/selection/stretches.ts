// Work on lists that hold one stretch of items for each key, end to end. `counts` has the stretches' lengths.
import { copyOver } from '../memory/vectors';
import { itemAt } from './selection';

/** Up to this many items are sorted by insertion. */
const FEW: usize = 12;

export function totalOfCounts(counts: usize, stretches: usize): usize {
  let total: usize = 0;
  for (let stretch: usize = 0; stretch < stretches; stretch++) total += itemAt(counts, stretch);
  return total;
}

/** Copies the first `size` items of each stretch, and returns how many that makes. */
export function takeHeads(counts: usize, stretches: usize, items: usize, size: usize, out: usize): usize {
  let filled: usize = 0;
  for (let stretch: usize = 0; stretch < stretches; stretch++) {
    const count = itemAt(counts, stretch);
    copyOver(out + (filled << 2), items, min(count, size) << 2);
    filled += min(count, size);
    items += count << 2;
  }
  return filled;
}

/** Writes each of `values` as many times as its count says. */
export function repeatFours(values: usize, counts: usize, stretches: usize, out: usize): void {
  for (let stretch: usize = 0; stretch < stretches; stretch++) {
    const four = i32x4.splat(i32(itemAt(values, stretch)));
    const end = out + (itemAt(counts, stretch) << 2);
    do v128.store(out, four);
    while ((out += 16) < end);
    out = end;
  }
}

/**
 * Sorts each stretch of the doubles at `keys`, stably, and moves the `items` beside them too. `spare` has 6 bytes for
 * each item of the longest stretch.
 */
export function sortStretches(counts: usize, stretches: usize, keys: usize, items: usize, spare: usize): void {
  for (let stretch: usize = 0; stretch < stretches; stretch++) {
    const count = itemAt(counts, stretch);
    if (count > 1) sort(keys, items, count, spare);
    keys += count << 3;
    items += count << 2;
  }
}

/** For sorted stretches: puts the items of equal keys in the order of their doubles in `ranks`. */
export function sortTies(counts: usize, stretches: usize, keys: usize, items: usize, spare: usize, ranks: usize): void {
  let end: usize = 0;
  for (let stretch: usize = 0; stretch < stretches; stretch++) {
    const last = end + itemAt(counts, stretch);
    for (let start = end; start < last; start = end) {
      do end++;
      while (end < last && keyAt(keys, end) == keyAt(keys, start));
      if (end - start > 1) sortTie(keys + (start << 3), items + (start << 2), end - start, spare, ranks);
    }
  }
}

/** The ranks stand in for the key meanwhile. */
function sortTie(keys: usize, items: usize, count: usize, spare: usize, ranks: usize): void {
  const key = keyAt(keys, 0);
  for (let i: usize = 0; i < count; i++) store<f64>(keys + (i << 3), keyAt(ranks, itemAt(items, i)));
  sort(keys, items, count, spare);
  for (let i: usize = 0; i < count; i++) store<f64>(keys + (i << 3), key);
}

function sort(keys: usize, items: usize, count: usize, spare: usize): void {
  if (count <= FEW) return insertEach(keys, items, count);
  const half = count >> 1;
  sort(keys, items, half, spare);
  sort(keys + (half << 3), items + (half << 2), count - half, spare);
  if (keyAt(keys, half - 1) > keyAt(keys, half)) mergeHalves(keys, items, half, count, spare);
}

function insertEach(keys: usize, items: usize, count: usize): void {
  for (let next: usize = 1; next < count; next++) {
    const key = keyAt(keys, next);
    const item = itemAt(items, next);
    let at = next;
    for (; at > 0 && keyAt(keys, at - 1) > key; at--) put(keys, items, at, keyAt(keys, at - 1), itemAt(items, at - 1));
    put(keys, items, at, key, item);
  }
}

function mergeHalves(keys: usize, items: usize, half: usize, count: usize, spare: usize): void {
  const spareItems = spare + (half << 3);
  for (let i: usize = 0; i < half; i++) put(spare, spareItems, i, keyAt(keys, i), itemAt(items, i));
  for (let left: usize = 0, right = half, at: usize = 0; left < half; at++) {
    if (right < count && keyAt(keys, right) < keyAt(spare, left)) {
      put(keys, items, at, keyAt(keys, right), itemAt(items, right++));
    } else {
      put(keys, items, at, keyAt(spare, left), itemAt(spareItems, left++));
    }
  }
}

// @inline
function keyAt(keys: usize, index: usize): f64 {
  return load<f64>(keys + (index << 3));
}

// @inline
function put(keys: usize, items: usize, index: usize, key: f64, item: usize): void {
  store<f64>(keys + (index << 3), key);
  store<usize>(items + (index << 2), item);
}
