// The doubles nearest to exact numbers, to their ratios, roots and negative powers. Each result is a column whose units are
// those doubles. A close call, and a number that is huge or far from 1, is left to TypeScript.
import { isShort } from './arithmetic';
import {
  findLimbs,
  foundCount,
  foundLimbs,
  foundPlace,
  HUGE,
  leave,
  limbsAt,
  LONG,
  markMissing,
  NumberColumn,
  setUnits,
  unitsAt,
} from './column';
import { LIMB_BYTES, limbAt, placeOf, valueOfTwo } from './limbs';
import { productErrors, productRests, sumErrors } from './paired-lanes';
import { dividePair, FARTHEST_POWER, high, isClearCall, low, nearestPower, productError } from './pairs';
import { CLEAR_MARGIN, multiplyPair, restOfPower, rootOfPair, scalePair, setPair } from './pairs';

/** What `loadDigits` gives for a number that only TypeScript has. It is out of every range. */
const NO_DIGITS = 1 << 20;

/** Makes the pair a row's digits, and returns their power of ten. They are exact unless the number is wide. */
// @inline
function loadDigits(column: NumberColumn, row: usize): i32 {
  if (!findLimbs(column, row)) {
    setPair(unitsAt(column, row), 0);
    return unitsAt(column, row) == HUGE ? NO_DIGITS : -column.scale;
  }
  const highest = foundLimbs + ((foundCount - 4) << 2);
  const upper = f64(limbAt(highest, 3) * 10_000_000 + limbAt(highest, 2));
  const product = upper * 1e14;
  const lower = f64(limbAt(highest, 1) * 10_000_000 + limbAt(highest, 0));
  let fraction: f64 = 0;
  for (let at = foundLimbs; at < highest; at += 4) fraction = (fraction + f64(load<i32>(at))) * 1e-7;
  setPair(product, productError(upper, 1e14, product) + lower);
  setPair(high, low + fraction);
  return 7 * (foundPlace + i32(foundCount) - 4);
}

/** Makes the pair a row's number, unless that is too far from 1. */
// @inline
function loadNumber(column: NumberColumn, row: usize): bool {
  const exponent = loadDigits(column, row);
  if (abs(exponent) > FARTHEST_POWER) return false;
  scalePair(exponent);
  return true;
}

// @inline
function keepNearest(result: NumberColumn, row: usize): void {
  if (isClearCall()) setUnits(result, row, high);
  else leave(result, row);
}

export function nearestDoubles(a: NumberColumn, result: NumberColumn): void {
  const divisor = nearestPower(a.scale);
  const rows = a.rows;
  if (rows == 0) return;
  let row: usize = 0;
  do {
    const units = unitsAt(a, row);
    if (abs(units) != Infinity) setUnits(result, row, units / divisor + 0);
    else if (row + 1 < rows && keepTwoNearest(a, row, result)) row++;
    else if (loadNumber(a, row)) keepNearest(result, row);
    else leave(result, row);
  } while (++row < rows);
}

/** For a row and the next. It returns false unless both are long, and clear calls. */
// @inline
function keepTwoNearest(a: NumberColumn, row: usize, result: NumberColumn): bool {
  if (min(unitsAt(a, row), unitsAt(a, row + 1)) != LONG) return false;
  const first = limbsAt(a, row);
  const second = first + LIMB_BYTES;
  if (7 * max(abs(placeOf(first)), abs(placeOf(second))) > FARTHEST_POWER) return false;
  const upper = f64x2(f64(valueOfTwo(load<i64>(first, 8))), f64(valueOfTwo(load<i64>(second, 8))));
  const lower = f64x2(f64(valueOfTwo(load<i64>(first))), f64(valueOfTwo(load<i64>(second))));
  const shifted = f64x2.mul(upper, f64x2.splat(1e14));
  const small = f64x2.add(productErrors(upper, f64x2.splat(1e14), shifted), lower);
  const digits = f64x2.add(shifted, small);

  const powers = f64x2(nearestPower(7 * placeOf(first)), nearestPower(7 * placeOf(second)));
  const powerRests = f64x2(restOfPower(7 * placeOf(first)), restOfPower(7 * placeOf(second)));
  const product = f64x2.mul(digits, powers);
  const rest = productRests(digits, sumErrors(shifted, small, digits), powers, powerRests, product);
  const nearest = f64x2.add(product, rest);
  const beyond = f64x2.mul(sumErrors(product, rest, nearest), f64x2.splat(CLEAR_MARGIN));
  v128.store(result.units + (row << 3), nearest);
  return !v128.any_true(f64x2.ne(f64x2.add(nearest, beyond), nearest));
}

/** Missing where the divisor is zero. */
export function nearestRatios(a: NumberColumn, b: NumberColumn, result: NumberColumn): void {
  const aFactor = nearestPower(max(b.scale - a.scale, 0));
  const bFactor = nearestPower(max(a.scale - b.scale, 0));
  for (let row: usize = 0; row < a.rows; row++) {
    const x = unitsAt(a, row) * aFactor;
    const y = unitsAt(b, row) * bFactor;
    // Two safe integers are exact doubles, so their quotient is already the nearest.
    if (isShort(x) & isShort(y) & u32(y != 0)) setUnits(result, row, x / y + 0);
    else if (isNaN(x) || isNaN(y)) markMissing(result, row);
    else divideLong(a, b, row, result);
  }
}

function divideLong(a: NumberColumn, b: NumberColumn, row: usize, result: NumberColumn): void {
  const divisorExponent = loadDigits(b, row);
  const divisorHigh = high;
  const divisorLow = low;
  const exponent = loadDigits(a, row) - divisorExponent;
  if (divisorHigh == 0) return markMissing(result, row);
  if (divisorExponent == NO_DIGITS || abs(exponent) > FARTHEST_POWER) return leave(result, row);
  dividePair(divisorHigh, divisorLow);
  scalePair(exponent);
  keepNearest(result, row);
}

/** Missing where the number is below zero. */
export function nearestRoots(a: NumberColumn, result: NumberColumn): void {
  for (let row: usize = 0; row < a.rows; row++) {
    if (!loadNumber(a, row)) {
      leave(result, row);
      continue;
    }
    if (high > 0) rootOfPair();
    if (high >= 0) keepNearest(result, row);
    else markMissing(result, row);
  }
}

/** Each factor adds its error to the pair's, and so many stay within `CLEAR_MARGIN`. */
const MOST_FACTORS: f64 = 4000;

/** `exponents` are whole doubles below zero, or NaN. Missing where the base is zero. */
export function nearestReciprocalPowers(bases: NumberColumn, exponents: usize, result: NumberColumn): void {
  for (let row: usize = 0; row < bases.rows; row++) {
    const times = -load<f64>(exponents + (row << 3));
    if (isNaN(times) || isNaN(unitsAt(bases, row)) || unitsAt(bases, row) == 0) markMissing(result, row);
    else if (times <= MOST_FACTORS && loadNumber(bases, row) && invertPower(u32(times))) keepNearest(result, row);
    else leave(result, row);
  }
}

/** Makes the pair one over its power, unless that is too far from 1. */
function invertPower(times: u32): bool {
  const baseHigh = high;
  const baseLow = low;
  for (let bit = 30 - i32(clz(times)); bit >= 0; bit--) {
    multiplyPair(high, low);
    if ((times >> bit) & 1) multiplyPair(baseHigh, baseLow);
  }
  const powerHigh = high;
  const powerLow = low;
  setPair(1, 0);
  dividePair(powerHigh, powerLow);
  return abs(high) > 1e-250 && abs(high) < 1e250;
}
