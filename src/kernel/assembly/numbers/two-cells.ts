// What the tiers for cells of up to eight bytes share. Each half of a vector is one cell, and a `pair` is their two spans.
import { endOf, MINUS, spanAt } from '../memory/bytes';

/** The eight bytes that end a row's cell, and then those of the next row's. */
// @inline
export function lastBytesOfTwo(spans: usize, row: usize): v128 {
  return v128.load64_lane(endOf(spanAt(spans, row + 1)) - 8, v128.load64_zero(endOf(spanAt(spans, row)) - 8), 1);
}

/** The lanes that the cells fill. */
// @inline
export function lanesOfTwo(pair: v128): v128 {
  return i8x16.ge_u(lengthsOfTwo(pair), countsFromEnd());
}

/** The lanes in which a cell starts with a minus. */
// @inline
export function signsOfTwo(pair: v128, text: v128): v128 {
  return v128.and(i8x16.eq(lengthsOfTwo(pair), countsFromEnd()), i8x16.eq(text, i8x16.splat(i8(MINUS))));
}

// @inline
function lengthsOfTwo(pair: v128): v128 {
  return i8x16.swizzle(pair, i8x16(4, 4, 4, 4, 4, 4, 4, 4, 12, 12, 12, 12, 12, 12, 12, 12));
}

// @inline
function countsFromEnd(): v128 {
  return i8x16(8, 7, 6, 5, 4, 3, 2, 1, 8, 7, 6, 5, 4, 3, 2, 1);
}

// @inline
export function areOverlong(pair: v128): v128 {
  return i32x4.gt_u(pair, i32x4(-1, 8, -1, 8));
}

/** The first two of four `sizes` as doubles, each negative if its cell has a sign. */
// @inline
export function withSigns(sizes: v128, signs: v128): v128 {
  const negatives = i64x2.ne(signs, i64x2.splat(0));
  const flips = i32x4.shuffle(negatives, negatives, 0, 2, 0, 2);
  return f64x2.convert_low_i32x4_s(i32x4.sub(v128.xor(sizes, flips), flips));
}

/** Lists each of a row and the next whose half of `faults` has any, and returns the list's end. */
// @inline
export function listFaulty(list: usize, row: usize, faults: v128): usize {
  if (v128.any_true(faults)) {
    store<usize>(list, row);
    list += usize(i64x2.extract_lane(faults, 0) != 0) << 2;
    store<usize>(list, row + 1);
    list += usize(i64x2.extract_lane(faults, 1) != 0) << 2;
  }
  return list;
}
