// The doubles nearest to exact numbers, to their ratios and to their roots. Each result is a column whose units are
// those doubles. A close call, and a number that is huge or far from 1, is left to TypeScript.
import { isShort } from './arithmetic';
import { HUGE, leave, limbsAt, LONG, markMissing, NumberColumn, setUnits, unitsAt } from './column';
import { limbAt, placeOf } from './limbs';
import { dividePair, FARTHEST_POWER, high, isClearCall, low, nearestPower, productError } from './pairs';
import { rootOfPair, scalePair, setPair } from './pairs';

/** Makes the pair a row's digits, exactly, and returns their power of ten. */
// @inline
function loadDigits(column: NumberColumn, row: usize): i32 {
  if (unitsAt(column, row) != LONG) {
    setPair(unitsAt(column, row), 0);
    return -column.scale;
  }
  const limbs = limbsAt(column, row);
  const upper = f64(limbAt(limbs, 3) * 10_000_000 + limbAt(limbs, 2));
  const product = upper * 1e14;
  setPair(product, productError(upper, 1e14, product) + f64(limbAt(limbs, 1) * 10_000_000 + limbAt(limbs, 0)));
  return 7 * placeOf(limbs);
}

// @inline
function keepNearest(result: NumberColumn, row: usize): void {
  if (isClearCall()) setUnits(result, row, high);
  else leave(result, row);
}

export function nearestDoubles(a: NumberColumn, result: NumberColumn): void {
  const divisor = nearestPower(a.scale);
  for (let row: usize = 0; row < a.rows; row++) {
    const units = unitsAt(a, row);
    if (units == HUGE) leave(result, row);
    else if (units != LONG) setUnits(result, row, units / divisor + 0);
    else {
      scalePair(loadDigits(a, row));
      keepNearest(result, row);
    }
  }
}

/** Missing where the divisor is zero. */
export function nearestRatios(a: NumberColumn, b: NumberColumn, result: NumberColumn): void {
  const aFactor = nearestPower(max(b.scale - a.scale, 0));
  const bFactor = nearestPower(max(a.scale - b.scale, 0));
  for (let row: usize = 0; row < a.rows; row++) {
    const x = unitsAt(a, row) * aFactor;
    const y = unitsAt(b, row) * bFactor;
    // Two safe integers are exact doubles, so their quotient is already the nearest.
    if (isShort(x) & isShort(y) & u32(y != 0)) setUnits(result, row, x / y);
    else if (isNaN(x) || isNaN(y)) markMissing(result, row);
    else if (x == HUGE || y == HUGE) leave(result, row);
    else divideLong(a, b, row, result);
  }
}

function divideLong(a: NumberColumn, b: NumberColumn, row: usize, result: NumberColumn): void {
  const divisorExponent = loadDigits(b, row);
  const divisorHigh = high;
  const divisorLow = low;
  const exponent = loadDigits(a, row) - divisorExponent;
  if (divisorHigh == 0) return markMissing(result, row);
  if (abs(exponent) > FARTHEST_POWER) return leave(result, row);
  dividePair(divisorHigh, divisorLow);
  scalePair(exponent);
  keepNearest(result, row);
}

/** Missing where the number is below zero. */
export function nearestRoots(a: NumberColumn, result: NumberColumn): void {
  for (let row: usize = 0; row < a.rows; row++) {
    if (unitsAt(a, row) == HUGE) {
      leave(result, row);
      continue;
    }
    scalePair(loadDigits(a, row));
    if (high > 0) rootOfPair();
    if (high >= 0) keepNearest(result, row);
    else markMissing(result, row);
  }
}
