// Whole numbers of any size, each known to lie within a radius of a pair of doubles. An enclosure is those three doubles.
// Below 2^100 a step on pairs is exact, so the radius stays 0 and a difference that should be zero is zero. An overflow
// ends as NaN, which decides nothing.
import { leave, markMissing, NumberColumn, setUnits } from './column';
import { productErrors, productRests, sumErrors } from './paired-lanes';
import { dividePair, FARTHEST_POWER, high, low, nearestPower, restOfPower } from './pairs';
import { rootOfPair, scalePair, setPair } from './pairs';

/** Two rows are a *couple*: a vector of their high parts, one of their low parts, and one of their radii. */
// @shared
const COUPLE_BYTES: usize = 48;
const LOW: usize = 16;
const RADIUS: usize = 32;
const EXACT_BELOW: f64 = 1e30;
/** More than the share of its size by which one step can be off, even one with the farthest power of ten. */
const STEP_ERROR: f64 = 1e-28;

/** Keeps `large + small`, which came of a step on numbers of this `size` that were already off by `radius`. */
// @inline
function keep(at: usize, large: v128, small: v128, size: v128, radius: v128): void {
  const sum = f64x2.add(large, small);
  v128.store(at, sum);
  v128.store(at, sumErrors(large, small, sum), LOW);
  v128.store(at, f64x2.add(radius, errorOfStep(size)), RADIUS);
}

// @inline
function errorOfStep(size: v128): v128 {
  return v128.andnot(f64x2.mul(size, f64x2.splat(STEP_ERROR)), f64x2.lt(size, f64x2.splat(EXACT_BELOW)));
}

// Each step works on `size` bytes, which hold at least one couple.

export function encloseIntegers(integers: usize, size: usize, out: usize): void {
  for (let at: usize = 0; at < size; at += COUPLE_BYTES, integers += 16) {
    v128.store(out + at, v128.load(integers));
    v128.store(out + at, f64x2.splat(0), LOW);
    v128.store(out + at, f64x2.splat(0), RADIUS);
  }
}

/** Multiplies by a power of ten that is not negative. */
export function scaleEnclosures(a: usize, exponent: i32, size: usize, out: usize): void {
  const power = f64x2.splat(exponent > FARTHEST_POWER ? NaN : nearestPower(exponent));
  const powerRest = f64x2.splat(restOfPower(min(exponent, FARTHEST_POWER)));
  let at: usize = 0;
  do {
    const x = v128.load(a + at);
    const product = f64x2.mul(x, power);
    const rest = productRests(x, v128.load(a + at, LOW), power, powerRest, product);
    keep(out + at, product, rest, f64x2.abs(product), f64x2.mul(v128.load(a + at, RADIUS), power));
  } while ((at += COUPLE_BYTES) < size);
}

export function addEnclosures(a: usize, b: usize, sign: f64, size: usize, out: usize): void {
  const signs = f64x2.splat(sign);
  let at: usize = 0;
  do {
    const x = v128.load(a + at);
    const y = f64x2.mul(v128.load(b + at), signs);
    const sum = f64x2.add(x, y);
    const lows = f64x2.add(v128.load(a + at, LOW), f64x2.mul(v128.load(b + at, LOW), signs));
    const radius = f64x2.add(v128.load(a + at, RADIUS), v128.load(b + at, RADIUS));
    keep(out + at, sum, f64x2.add(sumErrors(x, y, sum), lows), f64x2.add(f64x2.abs(x), f64x2.abs(y)), radius);
  } while ((at += COUPLE_BYTES) < size);
}

/** Adds integers times a power of ten that is not negative, in place. */
export function addScaledIntegers(integers: usize, exponent: i32, size: usize, out: usize): void {
  const power = f64x2.splat(exponent > FARTHEST_POWER ? NaN : nearestPower(exponent));
  const powerRest = f64x2.splat(restOfPower(min(exponent, FARTHEST_POWER)));
  let at: usize = 0;
  do {
    const units = v128.load(integers);
    integers += 16;
    const y = f64x2.mul(units, power);
    const rest = f64x2.add(productErrors(units, power, y), f64x2.mul(units, powerRest));
    const x = v128.load(out + at);
    const sum = f64x2.add(x, y);
    const small = f64x2.add(sumErrors(x, y, sum), f64x2.add(v128.load(out + at, LOW), rest));
    const radius = f64x2.add(v128.load(out + at, RADIUS), errorOfStep(f64x2.abs(y)));
    keep(out + at, sum, small, f64x2.add(f64x2.abs(x), f64x2.abs(y)), radius);
  } while ((at += COUPLE_BYTES) < size);
}

export function multiplyEnclosures(a: usize, b: usize, size: usize, out: usize): void {
  let at: usize = 0;
  do {
    const x = v128.load(a + at);
    const y = v128.load(b + at);
    const product = f64x2.mul(x, y);
    const rest = productRests(x, v128.load(a + at, LOW), y, v128.load(b + at, LOW), product);
    const xRadius = v128.load(a + at, RADIUS);
    const fromY = f64x2.mul(f64x2.add(f64x2.abs(x), xRadius), v128.load(b + at, RADIUS));
    keep(out + at, product, rest, f64x2.abs(product), f64x2.add(fromY, f64x2.mul(f64x2.abs(y), xRadius)));
  } while ((at += COUPLE_BYTES) < size);
}

export function absoluteEnclosures(a: usize, size: usize, out: usize): void {
  for (let at: usize = 0; at < size; at += COUPLE_BYTES) {
    const signs = v128.and(v128.load(a + at), f64x2.splat(-0.0));
    v128.store(out + at, v128.xor(v128.load(a + at), signs));
    v128.store(out + at, v128.xor(v128.load(a + at, LOW), signs), LOW);
    v128.store(out + at, v128.load(a + at, RADIUS), RADIUS);
  }
}

/**
 * The double nearest to `top / bottom * 10^exponent`, or with `isRoot` to the root of its size, with its sign. It is
 * missing where the bottom is zero, and left where the enclosures allow two answers.
 */
export function nearestQuotients(tops: usize, bottoms: usize, exponent: i32, isRoot: bool, result: NumberColumn): void {
  for (let row: usize = 0; row < result.rows; row++) {
    const at = (row >> 1) * COUPLE_BYTES + ((row & 1) << 3);
    const top = tops + at;
    const bottom = bottoms + at;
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
function radiusAt(at: usize): f64 {
  return load<f64>(at, RADIUS);
}

// @inline
function isZero(at: usize): bool {
  return load<f64>(at) == 0 && radiusAt(at) == 0;
}

function nearestQuotient(top: usize, bottom: usize, exponent: i32, isRoot: bool): f64 {
  const doubt = radiusAt(top) / abs(load<f64>(top)) + radiusAt(bottom) / abs(load<f64>(bottom));
  setPair(load<f64>(top), load<f64>(top, LOW));
  dividePair(load<f64>(bottom), load<f64>(bottom, LOW));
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
