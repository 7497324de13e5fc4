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
  LONG,
  markMissing,
  NumberColumn,
  setUnits,
  unitsAt,
} from './column';
import { limbAt } from './limbs';
import { DIGITS, dividePairs, DIVISORS, enterDigits, enterRow, joinDigits, keepPairs } from './pair-runs';
import { rootOfPairs, RUN_BYTES, scalePairs, signOfDigits } from './pair-runs';
import { dividePair, FARTHEST_POWER, high, isClearCall, low, nearestPower, productError } from './pairs';
import { multiplyPair, rootOfPair, scalePair, setPair } from './pairs';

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
  for (let row: usize = 0; row < a.rows;) {
    let size: usize = 0;
    do {
      const units = unitsAt(a, row);
      if (abs(units) != Infinity) setUnits(result, row, units / divisor + 0);
      else if (units == LONG) size = enter(size, row, enterDigits(DIGITS + size, a, row), result);
      else if (loadNumber(a, row)) keepNearest(result, row);
      else leave(result, row);
    } while (u32(++row < a.rows) & u32(size < RUN_BYTES));
    if (size == 0) continue;
    joinDigits(DIGITS, size);
    scalePairs(size);
    keepPairs(size, result);
  }
}

/** Adds a row to the run, unless it is too far from 1, and returns the run's size. */
// @inline
function enter(size: usize, row: usize, exponent: i32, result: NumberColumn): usize {
  if (u32(exponent + FARTHEST_POWER) > 2 * FARTHEST_POWER) {
    leave(result, row);
    return size;
  }
  enterRow(size, row, exponent);
  return size + 8;
}

/** Missing where the divisor is zero. */
export function nearestRatios(a: NumberColumn, b: NumberColumn, result: NumberColumn): void {
  const aFactor = nearestPower(max(b.scale - a.scale, 0));
  const bFactor = nearestPower(max(a.scale - b.scale, 0));
  for (let row: usize = 0; row < a.rows;) {
    let size: usize = 0;
    do {
      const x = unitsAt(a, row) * aFactor;
      const y = unitsAt(b, row) * bFactor;
      // Two safe integers are exact doubles, so their quotient is already the nearest.
      if (isShort(x) & isShort(y) & u32(y != 0)) setUnits(result, row, x / y + 0);
      else if (isNaN(x) || isNaN(y)) markMissing(result, row);
      else if (x == HUGE || y == HUGE) divideHuge(a, b, row, result);
      else {
        const exponent = enterDigits(DIGITS + size, a, row) - enterDigits(DIVISORS + size, b, row);
        if (signOfDigits(DIVISORS + size) == 0) markMissing(result, row);
        else size = enter(size, row, exponent, result);
      }
    } while (u32(++row < a.rows) & u32(size < RUN_BYTES));
    if (size == 0) continue;
    joinDigits(DIGITS, size);
    joinDigits(DIVISORS, size);
    dividePairs(size);
    scalePairs(size);
    keepPairs(size, result);
  }
}

function divideHuge(a: NumberColumn, b: NumberColumn, row: usize, result: NumberColumn): void {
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
  for (let row: usize = 0; row < a.rows;) {
    let size: usize = 0;
    do {
      if (unitsAt(a, row) == HUGE) {
        rootOfHuge(a, row, result);
        continue;
      }
      const exponent = enterDigits(DIGITS + size, a, row);
      const sign = signOfDigits(DIGITS + size);
      if (sign > 0) size = enter(size, row, exponent, result);
      else if (sign == 0) setUnits(result, row, 0);
      else markMissing(result, row);
    } while (u32(++row < a.rows) & u32(size < RUN_BYTES));
    if (size == 0) continue;
    joinDigits(DIGITS, size);
    scalePairs(size);
    rootOfPairs(size);
    keepPairs(size, result);
  }
}

function rootOfHuge(a: NumberColumn, row: usize, result: NumberColumn): void {
  if (!loadNumber(a, row)) return leave(result, row);
  if (high > 0) rootOfPair();
  if (high >= 0) keepNearest(result, row);
  else markMissing(result, row);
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
