// Ranking doubles.
import { warm } from './accumulate';
import { itemAt } from '../selection/selection';

/**
 * Copies to `out` the rows that may be among their key's best, and returns how many. A row's score is its estimate
 * times `factor`. Each key has `width` marks, which are scores in rising order, and the first is the bar to clear.
 * With `raises`, a score above the bar joins the marks.
 */
export function keepContenders(
  marks: usize,
  keyCount: usize,
  width: usize,
  raises: bool,
  ids: usize,
  rows: usize,
  count: usize,
  estimates: usize,
  factor: f64,
  out: usize,
): usize {
  warm(marks, keyCount * width, count);
  let kept: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const score = load<f64>(estimates + (row << 3)) * factor;
    let slot = marks + ((itemAt(ids, row) * width) << 3);
    const bar = load<f64>(slot);
    // A missing value ranks last, so it contends only while its key has room.
    if (isNaN(score) && bar > -Infinity) continue;
    // Estimates may be off in their last digits.
    if (score < bar - abs(bar) * 1e-14 - 1e-300) continue;
    store<usize>(out + (kept++ << 2), row);
    if (!raises || !(score > bar)) continue;
    for (const last = slot + ((width - 1) << 3); slot < last && load<f64>(slot, 8) < score; slot += 8) {
      store<f64>(slot, load<f64>(slot, 8));
    }
    store<f64>(slot, score);
  }
  return kept;
}

/** For each stretch of `values`, writes the one of its rank and the next, or NaN twice if it is empty. It reorders them. */
export function selectNeighbours(
  counts: usize,
  stretches: usize,
  values: usize,
  ranks: usize,
  below: usize,
  above: usize,
): void {
  for (let stretch: usize = 0; stretch < stretches; stretch++) {
    const count = itemAt(counts, stretch);
    const rank = usize(load<f64>(ranks + (stretch << 3)));
    selectRank(values, count, rank);
    const found = count == 0 ? NaN : load<f64>(values + (rank << 3));
    let next = rank + 1 < count ? Infinity : found;
    for (let i = rank + 1; i < count; i++) next = min(next, load<f64>(values + (i << 3)));
    store<f64>(below + (stretch << 3), found);
    store<f64>(above + (stretch << 3), next);
    values += count << 3;
  }
}

let seed: u32 = 1;

/** Reorders `count` doubles so that the one of this rank is in its sorted place. */
function selectRank(values: usize, count: usize, rank: usize): void {
  const target = values + (rank << 3);
  let low = values;
  let end = values + (count << 3);
  while (end - low > 8) {
    // A random pivot keeps the time linear on every input; the result does not depend on it.
    seed = seed * 1664525 + 1013904223;
    const pivot = load<f64>(low + (usize((u64(seed) * ((end - low) >> 3)) >> 32) << 3));
    const below = gatherBelow(low, end, pivot, 0);
    if (target < below) {
      end = below;
    } else {
      // Values equal to the pivot need gathering only when nothing else makes the stretch shorter.
      low = below > low ? below : gatherBelow(below, end, pivot, 1);
      if (target < low) return;
    }
  }
}

/** Moves the values below the pivot to the front, with no branch to mispredict, and returns where they end. */
function gatherBelow(start: usize, end: usize, pivot: f64, orEqual: usize): usize {
  let front = start;
  let at = start;
  do {
    const value = load<f64>(at);
    store<f64>(at, load<f64>(front));
    store<f64>(front, value);
    front += (usize(value < pivot) | (usize(value == pivot) & orEqual)) << 3;
  } while ((at += 8) < end);
  return front;
}
