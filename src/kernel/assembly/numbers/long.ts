// The tier of the number parser for doubles printed in full: up to seven digits before the mark and 21 after it.
// Those are four limbs as they are written, so no arithmetic on the whole number is needed.
import { byteAt, endOf, MINUS, spanAt, spanLength, startOf, ZERO } from '../memory/bytes';
import { fourEightsOf, leadingDigits, rightAligned, valuesAt } from './digits';
import { LIMB_BYTES } from './limbs';
import { columnMark, MarkRule, Parse, rule, TRIAL_ROWS } from './tiers';
import { KEEP } from '../memory/vectors';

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
  const markValue = columnMark() ^ ZERO;
  const fewestPlaces: usize = rule == MarkRule.Doubtful ? 4 : 1;
  const zeros = i8x16.splat(i8(ZERO));
  let limbs = parse.limbs;
  let list = parse.list;
  let row: usize = 0;
  do {
    const span = spanAt(spans, row);
    const signs = usize(byteAt(startOf(span)) == MINUS);
    const whole = valuesAt(startOf(span) + signs);
    const wholeDigits = leadingDigits(whole);
    const fraction = startOf(span) + signs + wholeDigits + 1;
    const places = endOf(span) - fraction;

    // Each limb gets eight lanes, of which the first is zero.
    const keep = KEEP + 32 - (places & 31);
    const first = v128.and(v128.xor(v128.load(fraction), zeros), v128.load(keep));
    const last = v128.and(v128.xor(v128.load(fraction + 13), zeros), v128.load(keep + 13));
    const lower = i8x16.shuffle(last, first, 0, 1, 2, 3, 4, 5, 6, 7, 22, 23, 24, 25, 26, 27, 28, 29);
    const upper = i64x2.replace_lane(i64x2.shl(first, 8), 1, rightAligned(whole, wholeDigits));
    const flips = i32x4.splat(-i32(signs));
    const values = fourEightsOf(v128.and(lower, i64x2.splat(-256)), upper);
    v128.store(limbs, i32x4.sub(v128.xor(values, flips), flips));
    store<i32>(limbs, -3, 16);
    store<f64>(units + (row << 3), Infinity);

    const hasOthers = v128.any_true(i8x16.sub_sat_u(i8x16.max_u(first, last), i8x16.splat(9)));
    const isMisshapen = u32(wholeDigits - 1 >= 7) | u32(places - fewestPlaces > MOST_PLACES - fewestPlaces);
    if (u32(hasOthers) | isMisshapen | (u32(u8(whole >> (wholeDigits << 3))) ^ markValue)) {
      store<usize>(list, row);
      list += 4;
    }
    limbs += LIMB_BYTES;
  } while (++row < rows);
  return (list - parse.list) >> 2;
}
