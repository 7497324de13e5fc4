// The tier of the number parser for doubles printed in full: up to seven digits before the mark and 21 after it.
// Those are four limbs as they are written, so no arithmetic on the whole number is needed.
import { byteAt, MINUS, spanLength, spanStart, ZERO } from '../memory/bytes';
import { halvesOf, leadingDigits, rightAligned, valuesAt } from './digits';
import { LIMB_BYTES } from './limbs';
import { columnMark, MarkRule, Parse, rule, TRIAL_ROWS } from './tiers';
import { firstBytes } from '../memory/vectors';

/** A cell of this length has more digits than a short number can. */
const LONG_CELL: usize = 17;
const MOST_PLACES: usize = 21;

/** Returns false, having done nothing, if the column is not of this kind. */
export function parseLong(parse: Parse): bool {
  let longCells: usize = 0;
  for (let row: usize = 0; row < min(parse.rows, TRIAL_ROWS); row++)
    longCells += usize(spanLength(parse.spans, row) >= LONG_CELL);
  if (longCells <= TRIAL_ROWS / 2) return false;
  parse.listed = run(parse);
  parse.long = parse.rows - parse.listed;
  return true;
}

function run(parse: Parse): usize {
  const spans = parse.spans;
  const units = parse.units;
  const rows = parse.rows;
  const mark = columnMark();
  const fewestPlaces: usize = rule == MarkRule.Doubtful ? 4 : 1;
  const zeros = i8x16.splat(i8(ZERO));
  let limbs = parse.limbs;
  let list = parse.list;
  let row: usize = 0;
  do {
    const isNegative = byteAt(spanStart(spans, row)) == MINUS;
    const start = spanStart(spans, row) + usize(isNegative);
    const wholeDigits = leadingDigits(valuesAt(start));
    const fraction = start + wholeDigits + 1;
    const places = spanStart(spans, row) + spanLength(spans, row) - fraction;
    const beyond = (places - 14) & -usize(places > 14);

    // Each limb gets eight lanes, of which the first is zero.
    const first = v128.and(v128.xor(v128.load(fraction), zeros), firstBytes((places - beyond) & 15));
    const last = v128.and(v128.xor(v128.load(fraction, 14), zeros), firstBytes(beyond & 7));
    const middle = i8x16.swizzle(first, i8x16(-1, 7, 8, 9, 10, 11, 12, 13, -1, 0, 1, 2, 3, 4, 5, 6));
    const outer = i64x2.replace_lane(i64x2.shl(last, 8), 1, rightAligned(valuesAt(start), wholeDigits));
    const values = i32x4.shuffle(i64x2.splat(halvesOf(outer)), i64x2.splat(halvesOf(middle)), 0, 4, 5, 1);
    v128.store(limbs, i32x4.mul(values, i32x4.splat(1 - 2 * i32(isNegative))));
    store<i32>(limbs, -3, 16);
    store<f64>(units + (row << 3), Infinity);

    const hasOthers = v128.any_true(i8x16.sub_sat_u(i8x16.max_u(first, last), i8x16.splat(9)));
    const isMisshapen = u32(wholeDigits - 1 >= 7) | u32(places - fewestPlaces > MOST_PLACES - fewestPlaces);
    if (u32(hasOthers) | isMisshapen | (byteAt(fraction - 1) ^ mark)) {
      store<usize>(list, row);
      list += 4;
    }
    limbs += LIMB_BYTES;
  } while (++row < rows);
  return (list - parse.list) >> 2;
}
