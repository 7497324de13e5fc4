// Merges a batch into states that are one double for each key. `rows` lists the `count` rows to take, at least one, in order.
import { sweep } from '../memory/fetching';
import { isShort, MAX_UNITS } from '../numbers/arithmetic';
import { NumberColumn } from '../numbers/column';
import { UNORDERED } from '../numbers/estimates';
import { isDense, itemAt, rowAt } from '../selection/selection';
import { gainOver, keepRow } from './kept-numbers';

/** States of this many keys fit a core's cache, but are pushed out of it by the text between two batches. */
const FEWEST_WARMED: usize = 1 << 13;
const MOST_WARMED: usize = 1 << 18;

/** Reads through a state before `visits` random keys are updated. */
export function warm(state: usize, keyCount: usize, visits: usize): void {
  if (keyCount >= FEWEST_WARMED && keyCount <= MOST_WARMED && keyCount <= visits << 4) sweep(state, keyCount << 3);
}

export function countRows(counts: usize, keyCount: usize, ids: usize, rows: usize, count: usize): void {
  warm(counts, keyCount, count);
  if (keyCount == 1) store<f64>(counts, load<f64>(counts) + f64(count));
  else if (isDense(rows, count)) countEach(counts, ids, 0, count, true);
  else countEach(counts, ids, rows, count, false);
}

// @inline
function countEach(counts: usize, ids: usize, rows: usize, count: usize, dense: bool): void {
  let i: usize = 0;
  do {
    const slot = counts + (itemAt(ids, rowAt(rows, i, dense)) << 3);
    store<f64>(slot, load<f64>(slot) + 1);
  } while (++i < count);
}

/** Keeps the highest of `units * direction`. Rows where either side is long or huge are listed; it returns how many. */
export function keepExtremes(
  best: usize,
  keyCount: usize,
  ids: usize,
  rows: usize,
  count: usize,
  units: usize,
  direction: f64,
  list: usize,
): usize {
  warm(best, keyCount, count);
  const gainsSeldom = count > 64 * keyCount;
  if (gainsSeldom && isDense(rows, count)) return keepEach(best, ids, 0, count, units, direction, list, true, true);
  if (gainsSeldom) return keepEach(best, ids, rows, count, units, direction, list, false, true);
  if (isDense(rows, count)) return keepEach(best, ids, 0, count, units, direction, list, true, false);
  return keepEach(best, ids, rows, count, units, direction, list, false, false);
}

// @inline
function keepEach(
  best: usize,
  ids: usize,
  rows: usize,
  count: usize,
  units: usize,
  direction: f64,
  list: usize,
  dense: bool,
  gainsSeldom: bool,
): usize {
  let listed: usize = 0;
  let i: usize = 0;
  do {
    const row = rowAt(rows, i, dense);
    const slot = best + (itemAt(ids, row) << 3);
    const value = load<f64>(units + (row << 3));
    const held = load<f64>(slot);
    const gain = (value - held) * direction;
    // A branch that is foreseen is quicker than a store that the key's next row must wait for.
    if (gainsSeldom && u32(gain <= 0) & u32(gain >= -MAX_UNITS)) continue;
    if (abs(gain) <= MAX_UNITS) store<f64>(slot, select<f64>(value, held, gain > 0));
    else if (isNaN(held) && isShort(value)) store<f64>(slot, value);
    else store<usize>(list + (listed++ << 2), row);
  } while (++i < count);
  return listed;
}

/** For the rows that `keepExtremes` lists. It leaves in the list those that it cannot judge, and returns how many. */
export function keepLongExtremes(
  best: NumberColumn,
  ids: usize,
  list: usize,
  count: usize,
  values: NumberColumn,
  direction: i32,
): usize {
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(list, i);
    const id = itemAt(ids, row);
    const gain = gainOver(best, id, values, row, direction);
    if (gain == 1) keepRow(best, id, values, row);
    else if (abs(gain) == UNORDERED) store<usize>(list + (listed++ << 2), row);
  }
  return listed;
}

// These two merge the states of other tables, of which there may be none.

export function addCounts(counts: usize, ids: usize, count: usize, others: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const slot = counts + (itemAt(ids, i) << 3);
    store<f64>(slot, load<f64>(slot) + load<f64>(others + (i << 3)));
  }
}

/** Lowers each key's position to its other one plus `shift`. Lists the indexes that did, and returns how many. */
export function keepEarliest(
  positions: usize,
  ids: usize,
  count: usize,
  others: usize,
  shift: f64,
  list: usize,
): usize {
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const slot = positions + (itemAt(ids, i) << 3);
    const other = load<f64>(others + (i << 3)) + shift;
    store<usize>(list + (listed << 2), i);
    listed += usize(other < load<f64>(slot));
    store<f64>(slot, min(other, load<f64>(slot)));
  }
  return listed;
}
