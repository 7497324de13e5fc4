// The steps of pairs.ts on a run of rows, two at a time. A loop for each step lets the processor overlap many rows, where
// one that took a row through all steps would wait for each.
import { leave, limbsAt, LONG, NumberColumn, unitsAt } from './column';
import { placeOf, valueOfTwo } from './limbs';
import { productErrors, productRests, sumErrors } from './paired-lanes';
import { CLEAR_MARGIN, nearestPower, restOfPower } from './pairs';

/** A run has eight bytes for each row, in each of the arrays below. */
export const RUN_BYTES: usize = 2048;
const SIZE: i32 = i32(RUN_BYTES) + 64;
const ROWS = memory.data(SIZE, 16);
/** Each of these is an array of highs, and then one of lows. */
export const DIGITS = memory.data(2 * SIZE, 16);
export const DIVISORS = memory.data(2 * SIZE, 16);
const POWERS = memory.data(2 * SIZE, 16);
const LOWS: usize = SIZE;

/** Enters the digits of a short or long row, as its first and last fourteen. Returns their power of ten. */
// @inline
export function enterDigits(at: usize, column: NumberColumn, row: usize): i32 {
  const units = unitsAt(column, row);
  if (units != LONG) {
    store<f64>(at, 0);
    store<f64>(at, units, LOWS);
    return -column.scale;
  }
  const limbs = limbsAt(column, row);
  store<f64>(at, f64(valueOfTwo(load<i64>(limbs, 8))));
  store<f64>(at, f64(valueOfTwo(load<i64>(limbs))), LOWS);
  return 7 * placeOf(limbs);
}

/** A number with the sign of the digits that were entered here. */
// @inline
export function signOfDigits(at: usize): f64 {
  return load<f64>(at) + load<f64>(at, LOWS);
}

/** Says where a result goes, and by which power of ten `scalePairs` takes it. */
// @inline
export function enterRow(at: usize, row: usize, exponent: i32): void {
  store<usize>(ROWS + at, row);
  store<f64>(POWERS + at, nearestPower(exponent));
  store<f64>(POWERS + at, restOfPower(exponent), LOWS);
}

/** Makes exact pairs of the digits that were entered. */
export function joinDigits(at: usize, size: usize): void {
  const end = at + size;
  do {
    const upper = v128.load(at);
    const shifted = f64x2.mul(upper, f64x2.splat(1e14));
    const small = f64x2.add(productErrors(upper, f64x2.splat(1e14), shifted), v128.load(at, LOWS));
    const high = f64x2.add(shifted, small);
    v128.store(at, high);
    v128.store(at, sumErrors(shifted, small, high), LOWS);
  } while ((at += 16) < end);
}

export function dividePairs(size: usize): void {
  let at: usize = 0;
  do {
    const high = v128.load(DIGITS + at);
    const byHigh = v128.load(DIVISORS + at);
    const quotient = f64x2.div(high, byHigh);
    const lows = f64x2.sub(v128.load(DIGITS + at, LOWS), f64x2.mul(quotient, v128.load(DIVISORS + at, LOWS)));
    storePairs(at, quotient, f64x2.div(f64x2.add(excessOver(high, quotient, byHigh), lows), byHigh));
  } while ((at += 16) < size);
}

export function scalePairs(size: usize): void {
  let at: usize = 0;
  do {
    const high = v128.load(DIGITS + at);
    const powers = v128.load(POWERS + at);
    const product = f64x2.mul(high, powers);
    const rests = productRests(high, v128.load(DIGITS + at, LOWS), powers, v128.load(POWERS + at, LOWS), product);
    storePairs(at, product, rests);
  } while ((at += 16) < size);
}

/** The pairs must be above zero. */
export function rootOfPairs(size: usize): void {
  let at: usize = 0;
  do {
    const high = v128.load(DIGITS + at);
    const root = f64x2.sqrt(high);
    const excess = f64x2.add(excessOver(high, root, root), v128.load(DIGITS + at, LOWS));
    storePairs(at, root, f64x2.div(excess, f64x2.add(root, root)));
  } while ((at += 16) < size);
}

/** Writes the nearest double of each pair, and leaves the close calls. */
export function keepPairs(size: usize, result: NumberColumn): void {
  const units = result.units;
  let at: usize = 0;
  do {
    const high = load<f64>(DIGITS + at);
    const row = load<usize>(ROWS + at);
    if (high + load<f64>(DIGITS + at, LOWS) * CLEAR_MARGIN == high) store<f64>(units + (row << 3), high + 0);
    else leave(result, row);
  } while ((at += 8) < size);
}

/** `total - a * b`, where that product is close to the total. */
// @inline
function excessOver(total: v128, a: v128, b: v128): v128 {
  const product = f64x2.mul(a, b);
  return f64x2.sub(f64x2.sub(total, product), productErrors(a, b, product));
}

/** `small` must not be the larger. */
// @inline
function storePairs(at: usize, large: v128, small: v128): void {
  const high = f64x2.add(large, small);
  v128.store(DIGITS + at, high);
  v128.store(DIGITS + at, f64x2.sub(small, f64x2.sub(high, large)), LOWS);
}
