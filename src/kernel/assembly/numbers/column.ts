// A column of numbers, in the layout of columns/numbers.ts, as an operand or a result.
import { LIMB_BYTES } from './limbs';

export const LONG: f64 = Infinity;
export const HUGE: f64 = -Infinity;

// @shared
@unmanaged
export class NumberColumn {
  rows: usize;
  units: usize;
  scale: i32;
  limbs: usize;
  /** For a result: the rows that are left missing for TypeScript to work out, and how many others are long or missing. */
  list: usize;
  listed: usize;
  long: usize;
  missing: usize;
}

// @inline
export function unitsAt(column: NumberColumn, row: usize): f64 {
  return load<f64>(column.units + (row << 3));
}

// @inline
export function setUnits(column: NumberColumn, row: usize, units: f64): void {
  store<f64>(column.units + (row << 3), units);
}

// @inline
export function limbsAt(column: NumberColumn, row: usize): usize {
  return column.limbs + row * LIMB_BYTES;
}

/** For a row whose limbs have been written. */
// @inline
export function markLong(result: NumberColumn, row: usize): void {
  setUnits(result, row, LONG);
  result.long++;
}

export function markMissing(result: NumberColumn, row: usize): void {
  setUnits(result, row, NaN);
  result.missing++;
}

export function leave(result: NumberColumn, row: usize): void {
  setUnits(result, row, NaN);
  store<usize>(result.list + (result.listed++ << 2), row);
}
