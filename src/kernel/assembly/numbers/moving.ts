// Moves the limbs of long numbers. Each function takes `rows` units, at least one, and only a long row has limbs.
import { itemAt } from '../selection/selection';
import { copyLimbs, LIMB_BYTES, LONG_BITS } from './limbs';

/** For units that have been gathered by `indexes`. It returns whether any of them is long or huge. */
export function gatherLimbs(units: usize, rows: usize, from: usize, indexes: usize, out: usize): bool {
  let hasLimbs = false;
  let row: usize = 0;
  do {
    if (abs(load<f64>(units + (row << 3))) != Infinity) continue;
    copyLimbs(out + row * LIMB_BYTES, from + itemAt(indexes, row) * LIMB_BYTES);
    hasLimbs = true;
  } while (++row < rows);
  return hasLimbs;
}

/** Writes the limbs of the long rows one after another, and returns how many rows those are. */
export function packLimbs(units: usize, rows: usize, from: usize, out: usize): usize {
  let packed: usize = 0;
  let row: usize = 0;
  do if (isLongAt(units, row)) copyLimbs(out + packed++ * LIMB_BYTES, from + row * LIMB_BYTES);
  while (++row < rows);
  return packed;
}

/** Undoes `packLimbs`. */
export function unpackLimbs(units: usize, rows: usize, from: usize, out: usize): void {
  let packed: usize = 0;
  let row: usize = 0;
  do if (isLongAt(units, row)) copyLimbs(out + row * LIMB_BYTES, from + packed++ * LIMB_BYTES);
  while (++row < rows);
}

// @inline
function isLongAt(units: usize, row: usize): bool {
  return load<u64>(units + (row << 3)) == LONG_BITS;
}
