// Eight digits at a time. `values` is a word of text in which each byte has had '0' taken off by xor.
import { HIGH_BITS, ONES, ZERO } from '../memory/bytes';

/** Those that a u64 cannot hold are zero. */
const POWERS = memory.data(32 * 8, 8);
for (let i = 0, power: u64 = 1; i < 20; i++, power *= 10) store<u64>(POWERS + (i << 3), power);

// @inline
export function powerOfTen(exponent: usize): u64 {
  return load<u64>(POWERS + (exponent << 3));
}

// @inline
export function valuesAt(at: usize): u64 {
  return load<u64>(at) ^ (ONES * ZERO);
}

/** The high bit of the first byte that is no digit is set, and none below it. */
// @inline
export function nonDigits(values: u64): u64 {
  return ((values + ONES * 0x76) | values) & HIGH_BITS;
}

// @inline
export function leadingDigits(values: u64): usize {
  return usize(ctz(nonDigits(values))) >> 3;
}

// @inline
export function skipDigits(at: usize, end: usize): usize {
  let count: usize;
  do at += count = leadingDigits(valuesAt(at));
  while (count == 8 && at < end);
  return min(at, end);
}

/** Moves the first `count` bytes, from 1 to 8, to the end of the word, after zeros. */
// @inline
export function rightAligned(values: u64, count: usize): u64 {
  return values << u64(64 - (count << 3));
}

// @inline
export function valueOfEight(digits: u64): u64 {
  const pairs = ((digits * 2561) >> 8) & 0x00ff00ff00ff00ff;
  const quads = ((pairs * 6553601) >> 16) & 0x0000ffff0000ffff;
  return (quads * 42949672960001) >> 32;
}

/** Undoes `valueOfEight`. Each product and shift divides all the parts at once: by 10,000, by 100 and by 10. */
// @inline
export function eightDigitsOf(value: u64): u64 {
  const upper = (value * 109_951_163) >> 40;
  const quads = upper | ((value - upper * 10_000) << 32);
  const hundreds = ((quads * 10_486) >> 20) & 0x0000007f0000007f;
  const pairs = hundreds | ((quads - hundreds * 100) << 16);
  const tens = ((pairs * 103) >> 10) & 0x000f000f000f000f;
  return tens | ((pairs - tens * 10) << 8);
}

/** The value of the first eight of 16 digits, and above it that of the last eight. */
// @inline
export function halvesOf(digits: v128): u64 {
  return i64x2.extract_lane(eightsOf(digits), 0);
}

/** The same two values, in the first two of four lanes. */
// @inline
export function eightsOf(digits: v128): v128 {
  const quads = quadsOf(digits);
  return joinQuads(quads, quads);
}

/** The value of each eight of 32 digits. */
// @inline
export function fourEightsOf(first: v128, last: v128): v128 {
  return joinQuads(quadsOf(first), quadsOf(last));
}

/** The upper half of each of four lanes is the value of its four digits. */
// @inline
function quadsOf(digits: v128): v128 {
  return i32x4.mul(i16x8.shr_u(i16x8.mul(digits, i16x8.splat(2561)), 8), i32x4.splat(6553601));
}

// @inline
function joinQuads(first: v128, last: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.shuffle(first, last, 1, 3, 5, 7, 9, 11, 13, 15), i32x4.splat(0x12710));
}
