// Copying, comparing and searching bytes, 16 at a time.

/** Copies in whole vectors, so it may write up to 16 bytes too many. */
// @inline
export function copyOver(to: usize, from: usize, length: usize): void {
  v128.store(to, v128.load(from));
  if (length <= 16) return;
  let done: usize = 16;
  do v128.store(to + done, v128.load(from + done));
  while ((done += 16) < length);
}

/** 32 bytes of ones and then 32 of zeros, from which masks are loaded. */
export const KEEP = memory.data<i64>([-1, -1, -1, -1, 0, 0, 0, 0], 64);

/** A vector whose first `count` bytes, 16 at most, are all ones. */
// @inline
export function firstBytes(count: usize): v128 {
  return v128.load(KEEP + 32 - count);
}

// @inline
export function sameBytes(a: usize, b: usize, length: usize): bool {
  let done: usize = 0;
  for (; done + 16 < length; done += 16) {
    if (v128.any_true(v128.xor(v128.load(a + done), v128.load(b + done)))) return false;
  }
  const difference = v128.xor(v128.load(a + done), v128.load(b + done));
  return isZero(v128.and(difference, firstBytes(length - done)));
}

// @inline
export function matches(bytes: v128, byte: u32): v128 {
  return i8x16.eq(bytes, i8x16.splat(i8(byte)));
}

// @inline
export function areWithin(bytes: v128, least: u32, most: u32): v128 {
  return i8x16.le_u(i8x16.sub(bytes, i8x16.splat(i8(least))), i8x16.splat(i8(most - least)));
}

// @inline
export function hasByte(start: usize, length: usize, byte: u32): bool {
  let done: usize = 0;
  for (; done + 16 < length; done += 16) {
    if (v128.any_true(matches(v128.load(start + done), byte))) return true;
  }
  return !isZero(v128.and(matches(v128.load(start + done), byte), firstBytes(length - done)));
}

// @inline
export function isZero(bytes: v128): bool {
  return (i64x2.extract_lane(bytes, 0) | i64x2.extract_lane(bytes, 1)) == 0;
}

// @inline
export function sumOfBytes(bytes: v128): u32 {
  const sums = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(bytes));
  return (
    i32x4.extract_lane(sums, 0) +
    i32x4.extract_lane(sums, 1) +
    i32x4.extract_lane(sums, 2) +
    i32x4.extract_lane(sums, 3)
  );
}
