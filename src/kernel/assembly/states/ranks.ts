// Ranking doubles.
import { warm } from './accumulate';
import { ESTIMATE_ERROR } from '../numbers/estimates';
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
  // With no branch to mispredict, the cache misses of many rows overlap. Only the few that pass take the next loop.
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    store<usize>(out + (kept << 2), row);
    kept += clears(scoreOf(estimates, row, factor), load<f64>(marks + ((itemAt(ids, row) * width) << 3)));
  }
  if (!raises) return kept;

  count = kept;
  kept = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(out, i);
    const score = scoreOf(estimates, row, factor);
    const first = marks + ((itemAt(ids, row) * width) << 3);
    const last = first + ((width - 1) << 3);
    store<usize>(out + (kept << 2), row);
    kept += clears(score, load<f64>(first));
    // The score joins the marks, and the lowest of them all drops out.
    for (let slot = first; slot < last; slot += 8)
      store<f64>(slot, min(max(load<f64>(slot), score), load<f64>(slot, 8)));
    store<f64>(last, max(load<f64>(last), score));
  }
  return kept;
}

/** A missing value ranks last, so it contends only while its key has room. */
// @inline
function scoreOf(estimates: usize, row: usize, factor: f64): f64 {
  const score = load<f64>(estimates + (row << 3)) * factor;
  return isNaN(score) ? -Infinity : score;
}

/** Estimates may be off in their last digits. */
// @inline
function clears(score: f64, bar: f64): usize {
  return 1 - usize(score < bar - abs(bar) * ESTIMATE_ERROR - 1e-300);
}

/** Changes doubles so that the best, by `direction`, is the least, and a missing one is greater than any other. */
export function turnToCosts(values: usize, count: usize, direction: f64): void {
  for (let at = values; at < values + (count << 3); at += 8) {
    const cost = min(load<f64>(at) * -direction, f64.MAX_VALUE);
    store<f64>(at, isNaN(cost) ? Infinity : cost);
  }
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
