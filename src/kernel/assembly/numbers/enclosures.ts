// Whole numbers of any size, each known to lie within a radius of a pair of doubles. An enclosure is those three doubles.
// Below 2^100 a step on pairs is exact, so the radius stays 0 and a difference that should be zero is zero. An overflow
// ends as NaN, which decides nothing.
import { leave, markMissing, NumberColumn, setUnits } from './column';
import { dividePair, FARTHEST_POWER, high, low, multiplyPair, nearestPower } from './pairs';
import { rootOfPair, scalePair, setPair } from './pairs';

// @shared
const ENCLOSURE_BYTES: usize = 24;
const EXACT_BELOW: f64 = 1e30;
/** More than the share of its size by which one step can be off, even one with the farthest power of ten. */
const STEP_ERROR: f64 = 1e-28;

// @inline
function radiusAt(at: usize): f64 {
  return load<f64>(at, 16);
}

// @inline
function loadPair(at: usize): void {
  setPair(load<f64>(at), load<f64>(at, 8));
}

/** Keeps the pair, which came of a step on numbers of this `size` that were already off by `radius`. */
// @inline
function keep(at: usize, size: f64, radius: f64): void {
  store<f64>(at, high);
  store<f64>(at, low, 8);
  store<f64>(at, size < EXACT_BELOW ? radius : radius + size * STEP_ERROR, 16);
}

/** What rounding took from `sum = a + b`. */
// @inline
function sumError(a: f64, b: f64, sum: f64): f64 {
  const fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

export function encloseIntegers(integers: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    setPair(load<f64>(integers + (row << 3)), 0);
    keep(out + row * ENCLOSURE_BYTES, 0, 0);
  }
}

/** Multiplies by a power of ten that is not negative. */
export function scaleEnclosures(a: usize, exponent: i32, rows: usize, out: usize): void {
  for (let at: usize = 0; at < rows * ENCLOSURE_BYTES; at += ENCLOSURE_BYTES) {
    loadPair(a + at);
    if (exponent > FARTHEST_POWER) setPair(NaN, 0);
    else scalePair(exponent);
    keep(out + at, abs(high), radiusAt(a + at) * nearestPower(min(exponent, FARTHEST_POWER)));
  }
}

export function addEnclosures(a: usize, b: usize, sign: f64, rows: usize, out: usize): void {
  for (let at: usize = 0; at < rows * ENCLOSURE_BYTES; at += ENCLOSURE_BYTES) {
    const x = load<f64>(a + at);
    const y = load<f64>(b + at) * sign;
    const rest = sumError(x, y, x + y) + (load<f64>(a + at, 8) + load<f64>(b + at, 8) * sign);
    const sum = x + y + rest;
    setPair(sum, sumError(x + y, rest, sum));
    keep(out + at, abs(x) + abs(y), radiusAt(a + at) + radiusAt(b + at));
  }
}

export function multiplyEnclosures(a: usize, b: usize, rows: usize, out: usize): void {
  for (let at: usize = 0; at < rows * ENCLOSURE_BYTES; at += ENCLOSURE_BYTES) {
    const x = abs(load<f64>(a + at));
    const y = abs(load<f64>(b + at));
    loadPair(a + at);
    multiplyPair(load<f64>(b + at), load<f64>(b + at, 8));
    keep(out + at, x * y, (x + radiusAt(a + at)) * radiusAt(b + at) + y * radiusAt(a + at));
  }
}

export function absoluteEnclosures(a: usize, rows: usize, out: usize): void {
  for (let at: usize = 0; at < rows * ENCLOSURE_BYTES; at += ENCLOSURE_BYTES) {
    loadPair(a + at);
    if (high < 0) setPair(-high, -low);
    keep(out + at, 0, radiusAt(a + at));
  }
}

/**
 * The double nearest to `top / bottom * 10^exponent`, or with `isRoot` to the root of its size, with its sign. It is
 * missing where the bottom is zero, and left where the enclosures allow two answers.
 */
export function nearestQuotients(top: usize, bottom: usize, exponent: i32, isRoot: bool, result: NumberColumn): void {
  for (let row: usize = 0; row < result.rows; row++, top += ENCLOSURE_BYTES, bottom += ENCLOSURE_BYTES) {
    const divisor = load<f64>(bottom);
    if (isZero(bottom)) markMissing(result, row);
    else if (isZero(top) && abs(divisor) > 2 * radiusAt(bottom)) setUnits(result, row, 0);
    else {
      const quotient = nearestQuotient(top, bottom, exponent, isRoot);
      if (isNaN(quotient)) leave(result, row);
      else setUnits(result, row, quotient);
    }
  }
}

// @inline
function isZero(at: usize): bool {
  return load<f64>(at) == 0 && radiusAt(at) == 0;
}

function nearestQuotient(top: usize, bottom: usize, exponent: i32, isRoot: bool): f64 {
  const doubt = radiusAt(top) / abs(load<f64>(top)) + radiusAt(bottom) / abs(load<f64>(bottom));
  loadPair(top);
  dividePair(load<f64>(bottom), load<f64>(bottom, 8));
  if (abs(exponent) > FARTHEST_POWER || isNearUnderflow()) return NaN;
  scalePair(exponent);
  if (isNearUnderflow()) return NaN;
  const sign = copysign(1.0, high);
  setPair(high * sign, low * sign);
  if (isRoot) rootOfPair();
  const margin = high * (2 * doubt + 4 * STEP_ERROR);
  return high + (low + margin) == high && high + (low - margin) == high ? high * sign : NaN;
}

// @inline
function isNearUnderflow(): bool {
  return abs(high) < 1e-250;
}
