// Parses a column of cells into the layout of values/numbers.ts, in tiers: each takes the cells of its form and lists
// the rest for the next. What is left is for TypeScript, so this may be stricter than values/number-text.ts but never
// more lenient.
import { byteAt, COMMA, firstBytes, MINUS, POINT, spanLength, spanStart, ZERO } from './bytes';
import { leadingDigits, nonDigits, powerOfTen, rightAligned, valueOfEight, valuesAt } from './digits';
import { CellType } from './json-cells';
import { dressedDigits, dressedIsNegative, dressedPlaces, MarkRule, readDressed, rule } from './numbers-dressed';
import { itemAt } from './selection';

const MAX_UNITS: u64 = (u64(1) << 53) - 1;
/** A column's scale rises only for a number this short, or one double of many digits would make all others long. */
const SHORT_UNITS: u64 = 100_000_000_000_000;
const SHORT_SCALE = 12;
const LIMB: f64 = 10_000_000;
/** The first tier is tried on so many rows before it is run on all. */
const TRIAL_ROWS: usize = 32;

/** One column's buffers and results. kernel/parse.ts writes and reads it. */
@unmanaged
class Parse {
  spans: usize;
  /** 0 for CSV. */
  types: usize;
  rows: usize;
  units: usize;
  limbs: usize;
  /** The rows that are still to be parsed. */
  list: usize;
  scale: i32;
  listed: usize;
  empty: usize;
  long: usize;
}

/** Returns false if it had to raise the scale, and must be called again. */
export function parseNumbers(parse: Parse): bool {
  parse.listed = parse.empty = parse.long = 0;
  if (parse.rows == 0) return true;
  const scale = parse.scale;
  const isInDoubt = rule == MarkRule.Doubtful && scale == 3;
  if (!isInDoubt && parseFixed(parse, min(parse.rows, TRIAL_ROWS)) <= TRIAL_ROWS / 2) {
    parse.listed = parseFixed(parse, parse.rows);
  } else {
    for (; parse.listed < parse.rows; parse.listed++) store<usize>(parse.list + (parse.listed << 2), parse.listed);
  }
  parsePlain(parse);
  if (parse.scale == scale) parseDressed(parse);
  return parse.scale == scale;
}

function columnMark(): u32 {
  return rule == MarkRule.Comma ? COMMA : POINT;
}

/** Takes the cells of up to 15 digits that have just the column's places. Returns how many it listed. */
function parseFixed(parse: Parse, rows: usize): usize {
  const spans = parse.spans;
  const units = parse.units;
  const scale = parse.scale;
  // A cell is read as the last 16 bytes up to its end, so the mark is always in the same lane.
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const markLane = i8x16.splat(i8(scale == 0 ? -1 : 15 - scale));
  const isMark = i8x16.eq(lanes, markLane);
  const expected = v128.bitselect(i8x16.splat(i8(columnMark())), i8x16.splat(i8(ZERO)), isMark);
  const largest = v128.andnot(i8x16.splat(9), isMark);
  const withoutMark = i8x16.add(lanes, i8x16.le_s(lanes, markLane));
  const shortest = usize(scale == 0 ? 1 : scale + 2);
  const spread = usize(scale == 0 ? 15 : 16) - shortest;

  let list = parse.list;
  let row: usize = 0;
  do {
    const start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    const isNegative = usize(byteAt(start) == MINUS);
    const length = end - start - isNegative;
    const values = v128.andnot(v128.xor(v128.load(end - 16), expected), firstBytes((16 - length) & 15));
    const halves = halvesOf(i8x16.swizzle(values, withoutMark));
    const sign = -i64(isNegative);
    const size = i64(u32(halves)) * 100_000_000 + i64(halves >> 32);
    store<f64>(units + (row << 3), f64((size ^ sign) - sign));
    if (u32(v128.any_true(i8x16.sub_sat_u(values, largest))) | u32(length - shortest > spread)) {
      store<usize>(list, row);
      list += 4;
    }
  } while (++row < rows);
  return (list - parse.list) >> 2;
}

/** The value of the first eight of 16 digits, and above it that of the last eight. */
// @inline
function halvesOf(digits: v128): u64 {
  const pairs = i16x8.shr_u(i16x8.mul(digits, i16x8.splat(2561)), 8);
  const quads = i32x4.shr_u(i32x4.mul(pairs, i32x4.splat(6553601)), 16);
  const packed = i16x8.shuffle(quads, quads, 0, 2, 4, 6, 8, 10, 12, 14);
  return i64x2.extract_lane(i32x4.dot_i16x8_s(packed, i32x4.splat(0x12710)), 0);
}

/** Takes the listed cells of up to 19 digits, of which up to eight are before the mark. */
function parsePlain(parse: Parse): void {
  const spans = parse.spans;
  const list = parse.list;
  const count = parse.listed;
  const mark = columnMark();
  const doubtfulPlaces: usize = rule == MarkRule.Doubtful ? 3 : 100;
  let listed: usize = 0;

  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(list, i);
    const isNegative = byteAt(spanStart(spans, row)) == MINUS;
    const start = spanStart(spans, row) + usize(isNegative);
    const end = spanStart(spans, row) + spanLength(spans, row);
    const values = valuesAt(start);
    const wholeDigits = leadingDigits(values);
    let digits = valueOfEight(rightAligned(values, wholeDigits));
    let faults = u64(wholeDigits == 0);
    let places: usize = 0;

    if (start + wholeDigits != end) {
      places = end - start - wholeDigits - 1;
      faults |= u64(byteAt(start + wholeDigits) ^ mark) | u64(places - 1 >= 24) | u64(places == doubtfulPlaces);
      // The fraction is read as its last 16 digits and the up to eight before them.
      const beyond = usize(max(i32(places) - 16, 0)) & 15;
      const tail = v128.andnot(
        v128.xor(v128.load(end - 16), i8x16.splat(i8(ZERO))),
        firstBytes((16 + beyond - places) & 15),
      );
      const head = rightAligned(valuesAt(start + wholeDigits + 1), beyond) & -u64(beyond != 0);
      const halves = halvesOf(tail);
      const top = valueOfEight(head);
      faults |= nonDigits(head) | u64(v128.any_true(i8x16.sub_sat_u(tail, i8x16.splat(9)))) | u64(top >= 1000);
      faults |= u64(digits != 0) & u64(wholeDigits + places > 19);
      digits = digits * powerOfTen(places & 31) + (top * 100_000_000 + u64(u32(halves))) * 100_000_000 + (halves >> 32);
    }
    if (faults != 0) store<usize>(list + (listed++ << 2), row);
    else if (!setNumber(parse, row, digits, i32(places), isNegative)) return;
  }
  parse.listed = listed;
}

function parseDressed(parse: Parse): void {
  const count = parse.listed;
  parse.listed = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(parse.list, i);
    const start = spanStart(parse.spans, row);
    const length = spanLength(parse.spans, row);
    const isLiteral = parse.types != 0 && byteAt(parse.types + row) == CellType.Number;
    if (length > 0 && readDressed(start, start + length, isLiteral ? POINT : columnMark())) {
      if (!setNumber(parse, row, dressedDigits, dressedPlaces, dressedIsNegative)) return;
      continue;
    }
    store<f64>(parse.units + (row << 3), NaN);
    if (length == 0) parse.empty++;
    else store<usize>(parse.list + (parse.listed++ << 2), row);
  }
}

/** Returns false if it has raised the scale instead. */
// @inline
function setNumber(parse: Parse, row: usize, digits: u64, places: i32, isNegative: bool): bool {
  const slot = parse.units + (row << 3);
  const sign = 1 - 2 * i32(isNegative);
  const shift = u32(parse.scale - places);
  if (u32(shift <= 15) & u32(digits <= MAX_UNITS)) {
    const size = f64(i64(digits) * sign) * f64(i64(powerOfTen(shift)));
    store<f64>(slot, size);
    if (abs(size) <= f64(MAX_UNITS)) return true;
  } else if (u32(places > parse.scale) & u32(places <= SHORT_SCALE) & u32(digits < SHORT_UNITS)) {
    parse.scale = places;
    return false;
  }
  store<f64>(slot, Infinity);
  writeLimbs(parse.limbs + row * 20, digits, places, sign);
  parse.long++;
  return true;
}

// @inline
function writeLimbs(out: usize, digits: u64, places: i32, sign: i32): void {
  // The place is the exponent over 7, rounded down. A multiple of 7 is added to keep that positive.
  const exponent = u32(700 - places);
  const place = (exponent * 9363) >> 16;
  const factor = powerOfTen(exponent - place * 7);
  // The digits are cut first into two halves of two limbs, and then both halves at once.
  const cut = powerOfTen(14 - (exponent - place * 7));
  const high = digits / cut;
  const halves = f64x2(f64(i64((digits - high * cut) * factor) * sign), f64(i64(high) * sign));
  const upper = f64x2.trunc(f64x2.div(halves, f64x2.splat(LIMB)));
  const lower = f64x2.sub(halves, f64x2.mul(upper, f64x2.splat(LIMB)));
  v128.store(out, i32x4.shuffle(i32x4.trunc_sat_f64x2_s_zero(lower), i32x4.trunc_sat_f64x2_s_zero(upper), 0, 4, 1, 5));
  store<i32>(out, i32(place) - 100, 16);
}
