// Columns of conditions, a byte for each row.
import { byteAt } from '../memory/bytes';

// In this order, `and` is the minimum, `or` the maximum and `not` the mirror image.
// @shared
export const FALSE: u32 = 0;
// @shared
export const UNKNOWN: u32 = 1;
// @shared
export const TRUE: u32 = 2;

// @inline
export function truthOf(holds: bool): u32 {
  return u32(holds) << 1;
}

export function connectTruths(isAnd: bool, a: usize, b: usize, rows: usize, out: usize): void {
  for (let at: usize = 0; at < rows; at += 16) {
    const x = v128.load(a + at);
    const y = v128.load(b + at);
    v128.store(out + at, isAnd ? i8x16.min_u(x, y) : i8x16.max_u(x, y));
  }
}

export function negateTruths(truths: usize, rows: usize, out: usize): void {
  for (let at: usize = 0; at < rows; at += 16)
    v128.store(out + at, i8x16.sub(i8x16.splat(i8(TRUE)), v128.load(truths + at)));
}

/** True for a false or an unknown truth, and else false. */
export function markUntrue(truths: usize, rows: usize, out: usize): void {
  const allTrue = i8x16.splat(i8(TRUE));
  for (let at: usize = 0; at < rows; at += 16) v128.store(out + at, v128.andnot(allTrue, v128.load(truths + at)));
}

// These three say whether each row is missing.

export function markNaN(doubles: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) store<u8>(out + row, truthOf(isNaN(load<f64>(doubles + (row << 3)))));
}

export function markEmpty(spans: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row += 4) {
    const lengths = i32x4.shuffle(v128.load(spans + (row << 3)), v128.load(spans + (row << 3), 16), 1, 3, 5, 7);
    const truths = v128.and(i32x4.eq(lengths, i32x4.splat(0)), i32x4.splat(TRUE));
    v128.store32_lane(out + row, i8x16.swizzle(truths, i32x4.splat(0x0c080400)), 0);
  }
}

export function markUnknown(truths: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) store<u8>(out + row, truthOf(byteAt(truths + row) == UNKNOWN));
}

/** Takes each item of `size` bytes from `a` where the row's truth is true, and else from `b`. */
export function chooseItems(truths: usize, a: usize, b: usize, size: usize, rows: usize, out: usize): void {
  if (size == 8) return chooseEights(truths, a, b, rows, out);
  for (let row: usize = 0, at: usize = 0; row < rows; row++, at += size) {
    const from = b + ((a - b) & -usize(byteAt(truths + row) >> 1)) + at;
    // What is written too much, the next row writes over.
    v128.store(out + at, v128.load(from));
    if (size > 16) store<u32>(out + at, load<u32>(from, 16), 16);
  }
}

function chooseEights(truths: usize, a: usize, b: usize, rows: usize, out: usize): void {
  const allTrue = i8x16.splat(i8(TRUE));
  const spread = i64x2(0, 0x0101010101010101);
  let row: usize = 0;
  do {
    const takesA = i8x16.eq(i8x16.swizzle(v128.load16_splat(truths + row), spread), allTrue);
    v128.store(out + (row << 3), v128.bitselect(v128.load(a + (row << 3)), v128.load(b + (row << 3)), takesA));
  } while ((row += 2) < rows);
}

/** Makes each truth unknown where `missing` is true. */
export function hideMissing(truths: usize, missing: usize, rows: usize, out: usize): void {
  for (let at: usize = 0; at < rows; at += 16) {
    const isMissing = i8x16.eq(v128.load(missing + at), i8x16.splat(i8(TRUE)));
    v128.store(out + at, v128.bitselect(i8x16.splat(i8(UNKNOWN)), v128.load(truths + at), isMissing));
  }
}
