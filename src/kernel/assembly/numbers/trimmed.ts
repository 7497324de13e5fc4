// A tier of the number parser for cells of up to eight bytes that have lost their last zeros, as `3`, `2.5` and `0.25` have.
// As in short.ts, two fit in a vector and are parsed without ever leaving it.
import { ZERO } from '../memory/bytes';
import { fourEightsOf, powerOfTen } from './digits';
import { columnMark, Parse } from './tiers';
import { areOverlong, lanesOfTwo, lastBytesOfTwo, listFaulty, signsOfTwo, withSigns } from './two-cells';

/** Parses the first rows, and returns how many of them it listed as not fitting. An odd one at the end is listed. */
export function parseTrimmed(parse: Parse, rows: usize): usize {
  const spans = parse.spans;
  const units = parse.units;
  const marks = i8x16.splat(i8(columnMark() ^ ZERO));
  const fullPower = f64x2.splat(f64(powerOfTen(parse.scale)));
  const lastLanes = i64x2.splat(i64(0xff) << 56);

  let list = parse.list;
  let row: usize = 0;
  if (rows >= 2) {
    do {
      const pair = v128.load(spans + (row << 3));
      const text = lastBytesOfTwo(spans, row);
      const signs = signsOfTwo(pair, text);
      const body = v128.andnot(lanesOfTwo(pair), signs);
      const values = v128.and(v128.xor(text, i8x16.splat(i8(ZERO))), body);

      // The digits before the first mark move into its lane. Read as digits, a 1 in that lane is ten to the places.
      const areMarks = i8x16.eq(values, marks);
      const digits = v128.bitselect(i64x2.shl(values, 8), values, upToFirst(areMarks));
      const both = fourEightsOf(digits, v128.and(areMarks, i8x16.splat(1)));
      const powers = f64x2.convert_low_i32x4_s(i32x4.max_s(i32x4.shuffle(both, both, 2, 3, 0, 1), i32x4.splat(1)));
      v128.store(units + (row << 3), f64x2.mul(withSigns(both, signs), f64x2.div(fullPower, powers)));

      const lacksLast = v128.andnot(lastLanes, v128.andnot(body, areMarks));
      const lacksFirst = v128.andnot(areMarks, i64x2.shl(body, 8));
      const areTooLong = v128.or(areOverlong(pair), f64x2.gt(powers, fullPower));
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
