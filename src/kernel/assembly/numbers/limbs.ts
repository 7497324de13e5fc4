import { powerOfTen } from './digits';

/** A long number is four i32 limbs of seven digits, lowest first, and then the place of the lowest. */
// @shared
export const LIMB_BYTES: usize = 20;
/** The bits of Infinity, which marks a long number. */
export const LONG_BITS: u64 = 0x7ff0000000000000;
export const LIMB: f64 = 10_000_000;

/** The place of the limb that has a number's last digit: its exponent over 7, rounded down. */
// @inline
export function limbPlaceOf(places: i32): i32 {
  // A multiple of 7 is added to keep the exponent positive.
  return i32((u32(700 - places) * 9363) >> 16) - 100;
}

/** Writes `sign * digits / 10^places`. */
// @inline
export function writeLimbs(out: usize, digits: u64, places: i32, sign: i32): void {
  const place = limbPlaceOf(places);
  const shift = u32(-places - 7 * place);
  // The digits are cut first into two halves of two limbs, and then both halves at once.
  const cut = powerOfTen(14 - shift);
  const high = digits / cut;
  const halves = f64x2(f64(i64((digits - high * cut) * powerOfTen(shift)) * sign), f64(i64(high) * sign));
  const upper = f64x2.trunc(f64x2.div(halves, f64x2.splat(LIMB)));
  const lower = f64x2.sub(halves, f64x2.mul(upper, f64x2.splat(LIMB)));
  v128.store(out, i32x4.shuffle(i32x4.trunc_sat_f64x2_s_zero(lower), i32x4.trunc_sat_f64x2_s_zero(upper), 0, 4, 1, 5));
  store<i32>(out, place, 16);
}

// @inline
export function limbAt(limbs: usize, index: usize): i64 {
  return load<i32>(limbs + (index << 2));
}

/** Of two limbs that were loaded as one word. */
// @inline
export function lowerLimb(two: i64): i64 {
  return i32(two);
}

// @inline
export function upperLimb(two: i64): i64 {
  return two >> 32;
}

// @inline
export function valueOfTwo(two: i64): i64 {
  return upperLimb(two) * 10_000_000 + lowerLimb(two);
}

/** What stays in a limb when the rest is carried. Written so, it shares the division with the carry. */
// @inline
export function remainderOf(size: i64): i64 {
  return size - (size / 10_000_000) * 10_000_000;
}

// @inline
export function copyLimbs(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  store<i32>(to, placeOf(from), 16);
}

// @inline
export function placeOf(limbs: usize): i32 {
  return load<i32>(limbs, 16);
}
