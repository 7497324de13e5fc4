// The tier of fixed.ts for cells of up to eight bytes. Two fit in a vector, and are parsed without ever leaving it.
import { endOf, MINUS, spanAt, ZERO } from '../memory/bytes';
import { eightsOf } from './digits';
import { columnMark, Parse } from './tiers';

/** With more places, a digit and the mark do not fit. */
export const MOST_SHORT_PLACES = 6;

// For each lane: as in fixed.ts, and whether even the shortest number has a digit or its mark there.
const EXPECTED = memory.data(16, 16);
const LARGEST = memory.data(16, 16);
const DIGIT_LANES = memory.data(16, 16);
const REQUIRED = memory.data(16, 16);

function writePattern(scale: i32): void {
  const markLane = scale == 0 ? -1 : 7 - scale;
  for (let lane = 0; lane < 16; lane++) {
    const own = lane & 7;
    store<u8>(EXPECTED + lane, own == markLane ? columnMark() : ZERO);
    store<u8>(LARGEST + lane, own == markLane ? 0 : 9);
    store<u8>(DIGIT_LANES + lane, own > markLane ? lane : own == 0 ? -1 : lane - 1);
    store<u8>(REQUIRED + lane, own >= (scale == 0 ? 7 : markLane - 1) ? -1 : 0);
  }
}

/** Parses the first rows, and returns how many of them it listed as not fitting. An odd one at the end is listed. */
export function parseShort(parse: Parse, rows: usize): usize {
  const spans = parse.spans;
  const units = parse.units;
  writePattern(parse.scale);
  const expected = v128.load(EXPECTED);
  const largest = v128.load(LARGEST);
  const digitLanes = v128.load(DIGIT_LANES);
  const required = v128.load(REQUIRED);
  const lengthLanes = i8x16(4, 4, 4, 4, 4, 4, 4, 4, 12, 12, 12, 12, 12, 12, 12, 12);
  const fromEnd = i8x16(8, 7, 6, 5, 4, 3, 2, 1, 8, 7, 6, 5, 4, 3, 2, 1);
  const longest = i32x4(-1, 8, -1, 8);
  const minuses = i8x16.splat(i8(MINUS));

  let list = parse.list;
  let row: usize = 0;
  if (rows >= 2) {
    do {
      const pair = v128.load(spans + (row << 3));
      const text = lastBytesOfTwo(spans, row);
      const lengths = i8x16.swizzle(pair, lengthLanes);
      const signs = v128.and(i8x16.eq(lengths, fromEnd), i8x16.eq(text, minuses));
      const body = v128.andnot(i8x16.ge_u(lengths, fromEnd), signs);
      const values = v128.and(v128.xor(text, expected), body);
      const sizes = eightsOf(i8x16.swizzle(values, digitLanes));
      const negatives = i64x2.ne(signs, i64x2.splat(0));
      const flips = i32x4.shuffle(negatives, negatives, 0, 2, 0, 2);
      v128.store(units + (row << 3), f64x2.convert_low_i32x4_s(i32x4.sub(v128.xor(sizes, flips), flips)));

      const misshapen = v128.or(v128.andnot(required, body), i32x4.gt_u(pair, longest));
      list = listFaulty(list, row, v128.or(i8x16.sub_sat_u(values, largest), misshapen));
    } while ((row += 2) + 1 < rows);
  }
  store<usize>(list, row);
  return ((list - parse.list) >> 2) + (rows & 1);
}

/** The eight bytes that end a row's cell, and then those of the next row's. */
// @inline
export function lastBytesOfTwo(spans: usize, row: usize): v128 {
  return v128.load64_lane(endOf(spanAt(spans, row + 1)) - 8, v128.load64_zero(endOf(spanAt(spans, row)) - 8), 1);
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
