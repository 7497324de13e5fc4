// A tier of the number parser for cells of up to eight bytes that have lost their last zeros, as `3`, `2.5` and `0.25` have.
// As in short.ts, two fit in a vector and are parsed without ever leaving it.
import { MINUS, ZERO } from '../memory/bytes';
import { fourEightsOf, powerOfTen } from './digits';
import { lastBytesOfTwo, listFaulty } from './short';
import { columnMark, Parse } from './tiers';

/** Parses the first rows, and returns how many of them it listed as not fitting. An odd one at the end is listed. */
export function parseTrimmed(parse: Parse, rows: usize): usize {
  const spans = parse.spans;
  const units = parse.units;
  const marks = i8x16.splat(i8(columnMark() ^ ZERO));
  const fullPower = f64x2.splat(f64(powerOfTen(parse.scale)));
  const lengthLanes = i8x16(4, 4, 4, 4, 4, 4, 4, 4, 12, 12, 12, 12, 12, 12, 12, 12);
  const fromEnd = i8x16(8, 7, 6, 5, 4, 3, 2, 1, 8, 7, 6, 5, 4, 3, 2, 1);
  const lastLanes = i64x2.splat(i64(0xff) << 56);
  const longest = i32x4(-1, 8, -1, 8);

  let list = parse.list;
  let row: usize = 0;
  if (rows >= 2) {
    do {
      const pair = v128.load(spans + (row << 3));
      const text = lastBytesOfTwo(spans, row);
      const lengths = i8x16.swizzle(pair, lengthLanes);
      const signs = v128.and(i8x16.eq(lengths, fromEnd), i8x16.eq(text, i8x16.splat(i8(MINUS))));
      const body = v128.andnot(i8x16.ge_u(lengths, fromEnd), signs);
      const values = v128.and(v128.xor(text, i8x16.splat(i8(ZERO))), body);

      // The digits before the first mark move into its lane. Read as digits, a 1 in that lane is ten to the places.
      const areMarks = i8x16.eq(values, marks);
      const digits = v128.bitselect(i64x2.shl(values, 8), values, upToFirst(areMarks));
      const both = fourEightsOf(digits, v128.and(areMarks, i8x16.splat(1)));
      const powers = f64x2.convert_low_i32x4_s(i32x4.max_s(i32x4.shuffle(both, both, 2, 3, 0, 1), i32x4.splat(1)));
      const negatives = i64x2.ne(signs, i64x2.splat(0));
      const flips = i32x4.shuffle(negatives, negatives, 0, 2, 0, 2);
      const signed = f64x2.convert_low_i32x4_s(i32x4.sub(v128.xor(both, flips), flips));
      v128.store(units + (row << 3), f64x2.mul(signed, f64x2.div(fullPower, powers)));

      const lacksLast = v128.andnot(lastLanes, v128.andnot(body, areMarks));
      const lacksFirst = v128.andnot(areMarks, i64x2.shl(body, 8));
      const areTooLong = v128.or(i32x4.gt_u(pair, longest), f64x2.gt(powers, fullPower));
      const misshapen = v128.or(v128.or(lacksLast, lacksFirst), areTooLong);
      list = listFaulty(list, row, v128.or(i8x16.sub_sat_u(digits, i8x16.splat(9)), misshapen));
    } while ((row += 2) + 1 < rows);
  }
  store<usize>(list, row);
  return ((list - parse.list) >> 2) + (rows & 1);
}

/** In each half, the lanes up to and with the first that is set, or none if none is. */
// @inline
function upToFirst(lanes: v128): v128 {
  const before = v128.andnot(i64x2.sub(lanes, i64x2.splat(1)), lanes);
  return v128.andnot(v128.or(i64x2.shl(before, 8), i64x2.splat(0xff)), i64x2.eq(lanes, i64x2.splat(0)));
}
