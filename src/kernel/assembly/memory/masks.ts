// Turns a chunk of 64 bytes into masks with a bit for each byte. On Arm these steps are far cheaper than `bitmask`.
import { matches } from './vectors';

/** Two masks: of the bytes that are `first`, CR or LF, and of those that are `second`, CR or LF. */
// @inline
export function masksWithLineEnds(a: v128, b: v128, c: v128, d: v128, first: v128, second: v128): v128 {
  return masksOf(
    nibblesOf(orLineEnd(a, first), orLineEnd(b, first), orLineEnd(c, first), orLineEnd(d, first)),
    nibblesOf(orLineEnd(a, second), orLineEnd(b, second), orLineEnd(c, second), orLineEnd(d, second)),
  );
}

// @inline
export function maskOf(a: v128, b: v128, c: v128, d: v128, byte: u32): u64 {
  const nibbles = nibblesOf(matches(a, byte), matches(b, byte), matches(c, byte), matches(d, byte));
  return i64x2.extract_lane(masksOf(nibbles, nibbles), 0);
}

/** Sets each bit that has an odd number of set bits at or below it. */
// @inline
export function runningParity(bits: u64): u64 {
  bits ^= bits << 1;
  bits ^= bits << 2;
  bits ^= bits << 4;
  bits ^= bits << 8;
  bits ^= bits << 16;
  return bits ^ (bits << 32);
}

// @inline
function orLineEnd(bytes: v128, wanted: v128): v128 {
  const lineEnds = i8x16.swizzle(i8x16(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0, -1, 0, 0), bytes);
  return v128.or(i8x16.eq(bytes, wanted), lineEnds);
}

/** From 64 flags, four in the top of each byte. Narrowing a pair of flags leaves the second in bit 7, and the first below. */
// @inline
function nibblesOf(a: v128, b: v128, c: v128, d: v128): v128 {
  return joinTops(i8x16.narrow_i16x8_s(a, b), i8x16.narrow_i16x8_s(c, d), 2);
}

// @inline
function masksOf(first: v128, second: v128): v128 {
  return joinTops(first, second, 4);
}

/** Makes a byte of each two: the top `bits` bits of the second, and below them the first. */
// @inline
function joinTops(a: v128, b: v128, bits: i32): v128 {
  const even = i8x16.shuffle(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
  const odd = i8x16.shuffle(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
  return i8x16.add(v128.and(odd, i8x16.splat(i8(-256 >> bits))), i8x16.shr_u(even, bits));
}
