// A column of numbers, in the layout of columns/numbers/numbers.ts, as an operand or a result.
import { LIMB_BYTES, placeOf } from './limbs';

export const LONG: f64 = Infinity;
export const HUGE: f64 = -Infinity;

// @shared
@unmanaged
export class NumberColumn {
  rows: usize;
  units: usize;
  scale: i32;
  limbs: usize;
  /** The most limbs that a row has. Above four, a huge row may be a wide one, whose limbs lie elsewhere. */
  widest: usize;
  /** For a result: the room that is left for those. */
  pool: usize;
  poolEnd: usize;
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

/** What stands in place of a wide row's four limbs. Its `count` is 0 if only TypeScript has the number. */
@unmanaged
export class Wide {
  count: usize;
  address: usize;
}

// What `findLimbs` has found: where a row's limbs are, how many, and the place of the lowest.
export let foundLimbs: usize = 0;
export let foundCount: usize = 0;
export let foundPlace = 0;

/** Returns false unless the row is long or wide. */
// @inline
export function findLimbs(column: NumberColumn, row: usize): bool {
  const own = limbsAt(column, row);
  const isLong = unitsAt(column, row) == LONG;
  if (!isLong && (unitsAt(column, row) != HUGE || column.widest <= 4)) return false;
  foundLimbs = isLong ? own : changetype<Wide>(own).address;
  foundCount = isLong ? 4 : changetype<Wide>(own).count;
  foundPlace = placeOf(own);
  return foundCount > 0;
}
