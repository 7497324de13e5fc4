// Arithmetic on the units of short numbers, for one row or more. A row that is not short, or whose result would not
// be, is marked for the next tier, and a function that returns a count says how many. Vectors may reach past the last row.
import { UNKNOWN } from '../truths/truths';

// @shared
export const MAX_UNITS: f64 = 9007199254740991;
/** Marks a comparison. */
// @shared
export const UNDECIDED: u32 = 3;

// @inline
export function isShort(units: f64): u32 {
  return u32(abs(units) <= MAX_UNITS);
}

/** `a * aFactor + b * bFactor`. */
export function addUnits(a: usize, aFactor: f64, b: usize, bFactor: f64, rows: usize, out: usize): u32 {
  const aFactors = f64x2.splat(aFactor);
  const bFactors = f64x2.splat(bFactor);
  let short = i64x2.splat(0);
  let last: v128;
  let at: usize = 0;
  do {
    const x = f64x2.mul(v128.load(a + at), aFactors);
    const y = f64x2.mul(v128.load(b + at), bFactors);
    last = areShort(f64x2.add(f64x2.abs(x), f64x2.abs(y)));
    v128.store(out + at, v128.bitselect(f64x2.add(x, y), f64x2.splat(NaN), last));
    short = i64x2.sub(short, last);
  } while ((at += 16) < rows << 3);
  return u32(rows) - countOfLanes(short, last, rows);
}

export function multiplyUnits(a: usize, b: usize, rows: usize, out: usize): u32 {
  let short = i64x2.splat(0);
  let last: v128;
  let at: usize = 0;
  do {
    const products = f64x2.mul(v128.load(a + at), v128.load(b + at));
    v128.store(out + at, products);
    last = areShort(products);
    short = i64x2.sub(short, last);
  } while ((at += 16) < rows << 3);
  return u32(rows) - countOfLanes(short, last, rows);
}

/** The total of two counts, less what the `last` flags added for a lane past the rows. */
// @inline
function countOfLanes(counts: v128, last: v128, rows: usize): u32 {
  return i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 2) + (rows & 1 ? i32x4.extract_lane(last, 2) : 0);
}

/** `a * factor`, in which marks stay as they are. It returns how many rows were short and no longer are. */
export function scaleUnits(a: usize, factor: f64, rows: usize, out: usize): u32 {
  const factors = f64x2.splat(factor);
  let outgrown = i64x2.splat(0);
  let last = i64x2.splat(0);
  for (let at: usize = 0; at < rows << 3; at += 16) {
    const units = v128.load(a + at);
    const scaled = f64x2.mul(units, factors);
    v128.store(out + at, scaled);
    last = v128.andnot(areShort(units), areShort(scaled));
    outgrown = i64x2.sub(outgrown, last);
  }
  return countOfLanes(outgrown, last, rows);
}

/** `truths` has three bytes: what to write when the left is less, equal and greater. A missing row is unknown. */
export function compareUnits(
  a: usize,
  aFactor: f64,
  b: usize,
  bFactor: f64,
  rows: usize,
  truths: u32,
  out: usize,
): void {
  const aFactors = f64x2.splat(aFactor);
  const bFactors = f64x2.splat(bFactor);
  const table = i32x4(truths | (UNDECIDED << 24), UNKNOWN << 24, 0, 0);
  let row: usize = 0;
  do {
    const at = row << 3;
    const first = casesOf(f64x2.mul(v128.load(a + at), aFactors), f64x2.mul(v128.load(b + at), bFactors));
    const second = casesOf(f64x2.mul(v128.load(a + at, 16), aFactors), f64x2.mul(v128.load(b + at, 16), bFactors));
    const cases = i8x16.shuffle(first, second, 0, 8, 16, 24, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    v128.store32_lane(out + row, i8x16.swizzle(table, cases), 0);
  } while ((row += 4) < rows);
}

/** In each lane 0, 1 or 2 as `x` is less, equal or greater; 3 if either is not short, and 7 if either is missing. */
// @inline
function casesOf(x: v128, y: v128): v128 {
  const order = i64x2.neg(i64x2.add(f64x2.ge(x, y), f64x2.gt(x, y)));
  const size = f64x2.add(f64x2.abs(x), f64x2.abs(y));
  const marks = v128.bitselect(i64x2.splat(3), i64x2.splat(7), f64x2.eq(size, size));
  return v128.bitselect(order, marks, areShort(size));
}

// @inline
function areShort(units: v128): v128 {
  return f64x2.le(f64x2.abs(units), f64x2.splat(MAX_UNITS));
}

/** The remainder with the dividend's sign or, if `floors`, the dividend less a remainder that is not negative. */
export function remainderUnits(
  a: usize,
  aFactor: f64,
  b: usize,
  bFactor: f64,
  rows: usize,
  floors: bool,
  out: usize,
): u32 {
  let marked: u32 = 0;
  for (let at: usize = 0; at < rows << 3; at += 8) {
    const x = load<f64>(a + at) * aFactor;
    const y = load<f64>(b + at) * bFactor;
    if (isShort(abs(x) + abs(y)) & u32(y != 0)) {
      const rest = f64(i64(x) % i64(y));
      store<f64>(out + at, floors ? x - rest - (rest < 0 ? y : 0) : rest);
    } else {
      store<f64>(out + at, NaN);
      marked++;
    }
  }
  return marked;
}
