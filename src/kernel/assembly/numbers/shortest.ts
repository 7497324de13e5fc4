// Gives each double as the shortest decimal that reads back as it. The steps for one double form a chain that is too long
// for the processor to overlap with the next, so each step is a loop over a run of doubles, two at a time.
import { isShort } from './arithmetic';
import { leave, LONG, markMissing, NumberColumn } from './column';
import { LIMB, LIMB_BYTES, limbPlaceOf } from './limbs';
import { productErrors } from './paired-lanes';
import { nearestPower, restOfPower } from './pairs';

/** From here on doubles have so few bits after the point that all steps below are exact. */
const LEAST_COARSE: f64 = 1e11;
/** A difference below this, in units of the 17th digit, is a close call. */
const CLOSE: f64 = 1e-6;
const EXPONENT_BITS: u64 = 0x7ff0000000000000;
/** Half of the gap between 1 and the next double. */
const HALF_GAP: f64 = 1 / 9_007_199_254_740_992.0;
/** Adding this to a whole number leaves it in the lowest bits. */
const WHOLE_BITS: f64 = 6_755_399_441_055_744;

/**
 * Numbers from 100 to ten million have so many places, and need only three limbs. They get a zero limb below those, and
 * so have the place of the numbers down to 0.00001. Sums are quickest over numbers of one place.
 */
const FEWEST_LOWERED = 10;
const MOST_LOWERED = 14;

// Each of these has eight bytes for every double of a run that needs limbs, and for one more to fill the last vector.
const RUN: usize = 256;
const SIZE: i32 = i32(RUN + 8) << 3;
const ROWS = memory.data(SIZE, 16);
const VALUES = memory.data(SIZE, 16);
/** The power of ten that gives the value 17 digits before its point, and what that power lacks as a double. */
const POWERS = memory.data(SIZE, 16);
const POWER_RESTS = memory.data(SIZE, 16);
/** The power that then brings those digits in line with the limbs. */
const SHIFTS = memory.data(SIZE, 16);
/** The first ten of the digits, and all that follows them. */
const UPPERS = memory.data(SIZE, 16);
const LOWERS = memory.data(SIZE, 16);
/** How far the digits may be moved and still read back as the value. */
const REACHES = memory.data(SIZE, 16);

/** The result has a scale of 0. NaN is missing. */
export function shortestDecimals(doubles: usize, result: NumberColumn): void {
  for (let first: usize = 0; first < result.rows; first += RUN) {
    const size = listFractions(doubles, first, min(first + RUN, result.rows), result);
    if (size == 0) continue;
    result.long += size >> 3;
    scaleToDigits(size);
    roundDigits(size, result);
    cutIntoLimbs(size, result.limbs);
  }
}

/** Settles the rows that need no limbs, lists the others, and returns the size of the list. */
function listFractions(doubles: usize, row: usize, end: usize, result: NumberColumn): usize {
  const units = result.units;
  const limbs = result.limbs;
  let at: usize = 0;
  do {
    const value = load<f64>(doubles + (row << 3));
    if (u32(value == trunc(value)) & isShort(value)) store<f64>(units + (row << 3), value + 0);
    else if (isNaN(value)) markMissing(result, row);
    else if (!isInRange(abs(value))) leave(result, row);
    else {
      const places = placesFor(abs(value));
      const place = limbPlaceOf(places);
      store<f64>(units + (row << 3), LONG);
      const isLowered = u32(places - FEWEST_LOWERED) <= u32(MOST_LOWERED - FEWEST_LOWERED);
      store<i32>(limbs + row * LIMB_BYTES, place - i32(isLowered), 16);
      store<usize>(at, row, ROWS);
      store<f64>(at, value, VALUES);
      store<f64>(at, nearestPower(places), POWERS);
      store<f64>(at, restOfPower(places), POWER_RESTS);
      store<f64>(at, nearestPower(-places - 7 * place), SHIFTS);
      at += 8;
    }
  } while (++row < end);
  return at;
}

/** Below a power of two the gap to the next double is less. That does no harm where such a value has few digits. */
// @inline
function isInRange(size: f64): bool {
  if (reinterpret<u64>(size) << 12 == 0) return size > 1e-5 && size < 1e15;
  return (u32(size > 1e-170) & u32(size < 1e170)) != 0;
}

/** The places of a number of this size that has 17 digits. */
// @inline
function placesFor(size: f64): i32 {
  // 78913 / 2^18 is about the logarithm of two.
  const places = 16 - (((i32(reinterpret<u64>(size) >> 52) - 1023) * 78913) >> 18);
  return places - i32(size >= nearestPower(17 - places));
}

function scaleToDigits(size: usize): void {
  let at: usize = 0;
  do {
    const sizes = f64x2.abs(v128.load(at, VALUES));
    const powers = v128.load(at, POWERS);
    const high = f64x2.mul(sizes, powers);
    const low = f64x2.add(productErrors(sizes, powers, high), f64x2.mul(sizes, v128.load(at, POWER_RESTS)));
    const upper = roughCarries(high);
    const halfGaps = f64x2.mul(v128.and(sizes, i64x2.splat(EXPONENT_BITS)), f64x2.splat(HALF_GAP));
    v128.store(at, upper, UPPERS);
    v128.store(at, f64x2.add(remainders(high, upper), low), LOWERS);
    v128.store(at, f64x2.mul(halfGaps, powers), REACHES);
  } while ((at += 16) < size);
}

/** Rounds to 15, 16 or 17 digits: the fewest that are within reach. */
function roundDigits(size: usize, result: NumberColumn): void {
  let at: usize = 0;
  do {
    const lower = v128.load(at, LOWERS);
    const hundreds = f64x2.mul(f64x2.nearest(f64x2.mul(lower, f64x2.splat(0.01))), f64x2.splat(100));
    const tens = f64x2.mul(f64x2.nearest(f64x2.div(lower, f64x2.splat(10))), f64x2.splat(10));
    const ones = f64x2.nearest(lower);
    const toHundreds = distances(hundreds, lower);
    const toTens = distances(tens, lower);

    let reach = v128.load(at, REACHES);
    const areAtEdge = v128.or(areNear(toHundreds, reach), areNear(toTens, reach));
    const areHalfWay = v128.or(areNear(toTens, f64x2.splat(5)), areNear(distances(ones, lower), f64x2.splat(0.5)));
    const areClose = v128.or(areAtEdge, areHalfWay);
    if (v128.any_true(areClose)) {
      if (i64x2.extract_lane(areClose, 0)) settleCloseCall(at, result);
      if (i64x2.extract_lane(areClose, 1) && at + 8 < size) settleCloseCall(at + 8, result);
      reach = v128.load(at, REACHES);
    }
    const longer = v128.bitselect(tens, ones, f64x2.lt(toTens, reach));
    v128.store(at, v128.bitselect(hundreds, longer, f64x2.lt(toHundreds, reach)), LOWERS);
  } while ((at += 16) < size);
}

/** In a true tie, a decimal at the very edge reads back as the even double, and `nearest` takes the even digit. */
function settleCloseCall(at: usize, result: NumberColumn): void {
  const size = abs(load<f64>(at, VALUES));
  if (size < LEAST_COARSE || size >= 1e17) {
    leave(result, load<usize>(at, ROWS));
    result.long--;
  } else if ((reinterpret<u64>(size) & 1) == 0) {
    store<f64>(at, load<f64>(at, REACHES) + CLOSE, REACHES);
  }
}

function cutIntoLimbs(size: usize, limbs: usize): void {
  const leastLowered = f64x2.splat(nearestPower(FEWEST_LOWERED));
  const mostLowered = f64x2.splat(nearestPower(MOST_LOWERED));
  let at: usize = 0;
  do {
    const shifts = v128.load(at, SHIFTS);
    const lower = f64x2.mul(v128.load(at, LOWERS), shifts);
    const upper = f64x2.mul(v128.load(at, UPPERS), shifts);
    const fromLower = carries(lower);
    const fromUpper = roughCarries(upper);
    const middle = f64x2.add(remainders(upper, fromUpper), fromLower);
    const fromMiddle = carries(middle);
    const top = f64x2.add(fromUpper, fromMiddle);
    const fromTop = carries(top);

    const signs = v128.and(v128.load(at, VALUES), f64x2.splat(-0));
    const powers = v128.load(at, POWERS);
    const areLowered = v128.and(f64x2.ge(powers, leastLowered), f64x2.le(powers, mostLowered));
    const ownEven = asTwoLimbs(remainders(lower, fromLower), remainders(top, fromTop), signs);
    const ownOdd = asTwoLimbs(remainders(middle, fromMiddle), fromTop, signs);
    const even = v128.bitselect(i64x2.shl(ownOdd, 32), ownEven, areLowered);
    const odd = v128.bitselect(ownEven, ownOdd, areLowered);
    v128.store(limbs + load<usize>(at, ROWS) * LIMB_BYTES, i32x4.shuffle(even, odd, 0, 4, 1, 5));
    if (at + 8 < size) v128.store(limbs + load<usize>(at + 8, ROWS) * LIMB_BYTES, i32x4.shuffle(even, odd, 2, 6, 3, 7));
  } while ((at += 16) < size);
}

/** How many limbs go into each number, give or take one. */
// @inline
function roughCarries(values: v128): v128 {
  return f64x2.floor(f64x2.mul(values, f64x2.splat(1 / LIMB)));
}

/** The same exactly, for whole numbers of up to 14 digits. */
// @inline
function carries(values: v128): v128 {
  return roughCarries(f64x2.add(values, f64x2.splat(0.5)));
}

// @inline
function remainders(values: v128, carried: v128): v128 {
  return f64x2.sub(values, f64x2.mul(carried, f64x2.splat(LIMB)));
}

// @inline
function asTwoLimbs(lower: v128, upper: v128, signs: v128): v128 {
  const bits = f64x2.splat(WHOLE_BITS);
  return i32x4.shuffle(f64x2.add(v128.xor(lower, signs), bits), f64x2.add(v128.xor(upper, signs), bits), 0, 4, 2, 6);
}

// @inline
function distances(a: v128, b: v128): v128 {
  return f64x2.abs(f64x2.sub(a, b));
}

// @inline
function areNear(a: v128, b: v128): v128 {
  return f64x2.lt(distances(a, b), f64x2.splat(CLOSE));
}
