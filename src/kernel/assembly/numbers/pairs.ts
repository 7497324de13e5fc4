// Numbers of about 106 bits, each the sum of two doubles, of which the first is that sum rounded. There is one at a time.
export let high: f64 = 0;
export let low: f64 = 0;

/** The powers of ten within this of 1 are kept as pairs. No step with such a power overflows or underflows. */
export const FARTHEST_POWER = 230;
const POWERS = memory.data((2 * FARTHEST_POWER + 1) * 16, 16);

/** `small` must not be the larger. */
// @inline
export function setPair(large: f64, small: f64): void {
  high = large + small;
  low = small - (high - large);
}

// @inline
export function multiplyPair(byHigh: f64, byLow: f64): void {
  const product = high * byHigh;
  setPair(product, productError(high, byHigh, product) + (high * byLow + low * byHigh));
}

// @inline
export function dividePair(byHigh: f64, byLow: f64): void {
  const quotient = high / byHigh;
  const product = quotient * byHigh;
  setPair(quotient, (high - product - productError(quotient, byHigh, product) + low - quotient * byLow) / byHigh);
}

/** The pair must be above zero. */
// @inline
export function rootOfPair(): void {
  const root = sqrt(high);
  const square = root * root;
  setPair(root, (high - square - productError(root, root, square) + low) / (2 * root));
}

// @inline
export function scalePair(exponent: i32): void {
  multiplyPair(nearestPower(exponent), restOfPower(exponent));
}

// @inline
export function restOfPower(exponent: i32): f64 {
  return load<f64>(POWERS + ((exponent + FARTHEST_POWER) << 4), 8);
}

/** It is exact from 10^0 to 10^22. */
// @inline
export function nearestPower(exponent: i32): f64 {
  return load<f64>(POWERS + ((exponent + FARTHEST_POWER) << 4));
}

export const CLEAR_MARGIN: f64 = 1.000000001;

/** Whether `high` is the nearest double although the pair may be off in its last ten bits or so. */
// @inline
export function isClearCall(): bool {
  return high + low * CLEAR_MARGIN == high;
}

/** What rounding took from `product = a * b`, by Dekker's splitting. */
// @inline
export function productError(a: f64, b: f64, product: f64): f64 {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

// @inline
function upperHalf(value: f64): f64 {
  const spread = value * 134_217_729;
  return spread - (spread - value);
}

function fillPowers(direction: i32): void {
  setPair(1, 0);
  for (let exponent = 0; abs(exponent) <= FARTHEST_POWER; exponent += direction) {
    v128.store(POWERS + ((exponent + FARTHEST_POWER) << 4), f64x2(high, low));
    if (direction > 0) multiplyPair(10, 0);
    else dividePair(10, 0);
  }
}

fillPowers(1);
fillPowers(-1);
