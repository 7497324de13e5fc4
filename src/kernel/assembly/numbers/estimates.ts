// Doubles that are close to exact numbers. They are far cheaper than the nearest ones, and put most pairs in order.
import { itemAt } from '../selection/selection';
import { isShort } from './arithmetic';
import {
  findLimbs,
  foundCount,
  foundLimbs,
  foundPlace,
  leave,
  limbsAt,
  LONG,
  NumberColumn,
  setUnits,
  unitsAt,
} from './column';
import { placeOf, valueOfTwo } from './limbs';
import { FARTHEST_POWER, nearestPower } from './pairs';

/** Estimates that differ by more than this share are in the order of their numbers. */
// @shared
export const ESTIMATE_ERROR: f64 = 1e-14;
/** The kernel estimates no number beyond this, or nearer to zero than one over it. */
// @shared
export const FARTHEST_ESTIMATE: f64 = 1e300;
/** What `orderOfRows` gives for a close call, or a number that only TypeScript has. */
export const UNORDERED = 2;

/** Within a few units in the last place, or NaN for a number that is missing, a decimal or far from 1. */
// @inline
export function estimateOf(column: NumberColumn, row: usize): f64 {
  const units = unitsAt(column, row);
  if (isShort(units)) return units / nearestPower(column.scale);
  if (units == LONG) return estimateOfLimbs(limbsAt(column, row), placeOf(limbsAt(column, row)));
  if (!findLimbs(column, row)) return NaN;
  return estimateOfLimbs(foundLimbs + ((foundCount - 4) << 2), foundPlace + i32(foundCount) - 4);
}

// @inline
function estimateOfLimbs(limbs: usize, place: i32): f64 {
  const digits = f64(valueOfTwo(load<i64>(limbs + 8))) * 1e14 + f64(valueOfTwo(load<i64>(limbs)));
  return abs(7 * place) <= FARTHEST_POWER ? digits * nearestPower(7 * place) : farEstimate(digits, 7 * place);
}

function farEstimate(digits: f64, exponent: i32): f64 {
  if (abs(exponent) > 2 * FARTHEST_POWER) return NaN;
  const estimate = digits * nearestPower(exponent >> 1) * nearestPower(exponent - (exponent >> 1));
  return abs(estimate) > 1 / FARTHEST_ESTIMATE && abs(estimate) < FARTHEST_ESTIMATE ? estimate : NaN;
}

export function estimateNumbers(a: NumberColumn, result: NumberColumn): void {
  for (let row: usize = 0; row < a.rows; row++) {
    const estimate = estimateOf(a, row);
    setUnits(result, row, estimate);
    if (isNaN(estimate) && !isNaN(unitsAt(a, row))) leave(result, row);
  }
}

/** -1, 0 or 1 as the first is less, equal or greater. The two columns have one scale, and neither row is missing. */
// @inline
export function orderOfRows(a: NumberColumn, row: usize, b: NumberColumn, otherRow: usize): i32 {
  const gap = unitsAt(a, row) - unitsAt(b, otherRow);
  if (abs(gap) < Infinity) return i32(gap > 0) - i32(gap < 0);
  const x = limbsAt(a, row);
  const y = limbsAt(b, otherRow);
  if (unitsAt(a, row) == LONG && unitsAt(b, otherRow) == LONG && placeOf(x) == placeOf(y)) {
    const upper = valueOfTwo(load<i64>(x + 8)) - valueOfTwo(load<i64>(y + 8));
    const lower = valueOfTwo(load<i64>(x)) - valueOfTwo(load<i64>(y));
    return signOf(2 * signOf(upper) + signOf(lower));
  }
  const first = estimateOf(a, row);
  const second = estimateOf(b, otherRow);
  return abs(first - second) > abs(first) * ESTIMATE_ERROR ? 2 * i32(first > second) - 1 : UNORDERED;
}

/** Whether all these rows are seen to have one number. None is missing. */
export function areAllEqual(column: NumberColumn, rows: usize, count: usize): bool {
  for (let i: usize = 1; i < count; i++)
    if (orderOfRows(column, itemAt(rows, 0), column, itemAt(rows, i)) != 0) return false;
  return true;
}

// @inline
function signOf(value: i64): i32 {
  return i32(value > 0) - i32(value < 0);
}
