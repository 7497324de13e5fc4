// The tier of the number parser for cells of up to 16 bytes whose mark may be anywhere, and which may end in an exponent
// as C and Python write one. Such cells differ from row to row, so nothing here branches on their form.
import { MAX_UNITS } from './arithmetic';
import { byteAt, endOf, lengthOf, MINUS, spanAt, startOf, ZERO } from '../memory/bytes';
import { halvesOf } from './digits';
import { nearestPower } from './pairs';
import { columnMark, MarkRule, Parse, rule, setNumber, TRIAL_ROWS } from './tiers';
import { itemAt } from '../selection/selection';
import { firstBytes } from '../memory/vectors';

export const FLOATING_BYTES: usize = 16;

/** `e+00`, and the bits in which `E-99` may differ from it. */
const EXPONENT: u32 = 0x30302b65;
const EXPONENT_FREEDOM: u32 = 0x0f0f0620;

/** Takes the listed cells. It stops early if it has had to raise the scale. */
export function parseFloating(parse: Parse): void {
  let exponents: usize = 0;
  for (let i: usize = 0; i < min(parse.listed, TRIAL_ROWS); i++)
    exponents += exponentsIn(spanAt(parse.spans, itemAt(parse.list, i)));
  if (exponents > 0) run(parse, true);
  else if (parse.listed > 0) run(parse, false);
}

// @inline
function run(parse: Parse, takesExponents: bool): void {
  const spans = parse.spans;
  const units = parse.units;
  const list = parse.list;
  const count = parse.listed;
  const scale = parse.scale;
  const zeros = i8x16.splat(i8(ZERO));
  const marks = i8x16.splat(i8(columnMark() ^ ZERO));
  const placeCounts = i8x16(16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
  const lanesBefore = i8x16(-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14);
  const doubtfulPlaces: usize = rule == MarkRule.Doubtful ? 3 : 100;

  let listed: usize = 0;
  let i: usize = 0;
  do {
    const row = itemAt(list, i);
    const span = spanAt(spans, row);
    const hasExponent: usize = takesExponents ? exponentsIn(span) : 0;
    const signs = usize(byteAt(startOf(span)) == MINUS);
    const length = lengthOf(span) - signs - (hasExponent << 2);
    const text = v128.load(endOf(span) - (hasExponent << 2) - 16);
    const values = v128.andnot(v128.xor(text, zeros), firstBytes((16 - length) & 15));

    // The mark's lane says how many bytes it ends from the end. Of two marks one stays among the digits.
    const found = v128.and(i8x16.eq(values, marks), placeCounts);
    const fromEnd = usize(
      (u64(i64x2.extract_lane(found, 0) + i64x2.extract_lane(found, 1)) * 0x0101010101010101) >> 56,
    );
    const hasMark = usize(fromEnd != 0);
    const places = fromEnd - hasMark;
    const moved = i8x16.swizzle(values, lanesBefore);
    const digitLanes = v128.bitselect(moved, values, firstBytes((16 - places) & -hasMark & 31));
    const halves = halvesOf(digitLanes);
    const digits = u64(u32(halves)) * 100_000_000 + (halves >> 32);

    const exponent: u32 = takesExponents ? endingOf(span) & -u32(hasExponent) : 0;
    const isMisshapen = u32(length - 1 >= FLOATING_BYTES) | u32(fromEnd == 1) | u32(fromEnd >= length);
    const hasOthers = u32(v128.any_true(i8x16.sub_sat_u(digitLanes, i8x16.splat(9)))) | faultsIn(exponent);
    if (isMisshapen | hasOthers | u32(places == doubtfulPlaces)) {
      store<usize>(list + (listed++ << 2), row);
      continue;
    }
    const shift = scale - i32(places) + valueOf(exponent);
    const size = f64(i64(digits) * (1 - 2 * i64(signs))) * nearestPower(shift);
    store<f64>(units + (row << 3), size);
    if (u32(u32(shift) <= 15) & u32(abs(size) < MAX_UNITS)) continue;
    if (!setNumber(parse, row, digits, scale - shift, signs != 0)) return;
  } while (++i < count);
  parse.listed = listed;
}

// @inline
function endingOf(span: u64): u32 {
  return load<u32>(endOf(span) - 4) ^ EXPONENT;
}

// @inline
function exponentsIn(span: u64): usize {
  return usize((endingOf(span) & ~EXPONENT_FREEDOM) == 0) & usize(lengthOf(span) > 4);
}

// These two take the bits in which an exponent differs from `e+00`. A minus differs from a plus in two.

// @inline
function faultsIn(exponent: u32): u32 {
  return ((exponent + 0x06060000) & 0x10100000) | ((exponent ^ (exponent >> 1)) & 0x200);
}

// @inline
function valueOf(exponent: u32): i32 {
  return i32(((exponent >> 16) & 15) * 10 + (exponent >> 24)) * (1 - i32((exponent >> 8) & 2));
}
