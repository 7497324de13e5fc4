// Columns of conditions, a byte for each row.
import { byteAt, spanLength } from '../memory/bytes';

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

// These three say whether each row is missing.

export function markNaN(doubles: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) store<u8>(out + row, truthOf(isNaN(load<f64>(doubles + (row << 3)))));
}

export function markEmpty(spans: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) store<u8>(out + row, truthOf(spanLength(spans, row) == 0));
}

export function markUnknown(truths: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) store<u8>(out + row, truthOf(byteAt(truths + row) == UNKNOWN));
}

/** Takes each item of `size` bytes from `a` where the row's truth is true, and else from `b`. */
export function chooseItems(truths: usize, a: usize, b: usize, size: usize, rows: usize, out: usize): void {
  for (let row: usize = 0, at: usize = 0; row < rows; row++, at += size) {
    const from = b + ((a - b) & -usize(byteAt(truths + row) >> 1)) + at;
    // What is written too much, the next row writes over.
    v128.store(out + at, v128.load(from));
    if (size > 16) store<u32>(out + at, load<u32>(from, 16), 16);
  }
}

/** Makes each truth unknown where `missing` is true. */
export function hideMissing(truths: usize, missing: usize, rows: usize, out: usize): void {
  for (let at: usize = 0; at < rows; at += 16) {
    const isMissing = i8x16.eq(v128.load(missing + at), i8x16.splat(i8(TRUE)));
    v128.store(out + at, v128.bitselect(i8x16.splat(i8(UNKNOWN)), v128.load(truths + at), isMissing));
  }
}
