// Parses a column of cells into the layout of values/numbers.ts. A cell that is not plainly a number is listed for
// TypeScript to settle, so this may be stricter than values/number-text.ts but never more lenient.
import { byteAt, COMMA, MINUS, POINT, spanLength, spanStart } from './bytes';
import { leadingDigits, nonDigits, powerOfTen, rightAligned, valueOfEight, valuesAt } from './digits';
import { CellType } from './json-cells';
import { dressedDigits, dressedIsNegative, dressedPlaces, MarkRule, readDressed, rule } from './numbers-dressed';

const MAX_UNITS: u64 = (u64(1) << 53) - 1;
/** A column's scale rises only for a number this short, or one double of many digits would make all others long. */
const SHORT_UNITS: u64 = 100_000_000_000_000;
const SHORT_SCALE = 12;
const LIMB: u64 = 10_000_000;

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
  empty: u32;
  long: u32;
}

/** Returns false if it had to raise the scale, and must be called again. */
export function parseNumbers(parse: Parse): bool {
  parse.listed = parse.empty = parse.long = 0;
  if (parse.rows == 0) return true;
  parseShort(parse);
  return parseListed(parse);
}

/** Parses the cells of up to eight digits on either side of the mark, and lists the rest. */
function parseShort(parse: Parse): void {
  const spans = parse.spans;
  const rows = parse.rows;
  const units = parse.units;
  const scale = usize(parse.scale);
  const one = powerOfTen(scale);
  const largestWhole = MAX_UNITS / one - 1;
  const mark = rule == MarkRule.Comma ? COMMA : POINT;
  const mostPlaces = min<usize>(scale, rule == MarkRule.Doubtful ? 2 : 8);
  let list = parse.list;

  let row: usize = 0;
  do {
    const isNegative = usize(byteAt(spanStart(spans, row)) == MINUS);
    const start = spanStart(spans, row) + isNegative;
    const length = spanLength(spans, row) - isNegative;
    const values = valuesAt(start);
    const wholeDigits = leadingDigits(values);
    const whole = valueOfEight(rightAligned(values, wholeDigits));
    let size = whole * one;
    let faults = u64(wholeDigits == 0) | u64(whole > largestWhole);

    if (wholeDigits != length) {
      const places = length - wholeDigits - 1;
      const fraction = rightAligned(valuesAt(start + wholeDigits + 1), places);
      faults |= nonDigits(fraction) | u64(byteAt(start + wholeDigits) ^ mark) | u64(places - 1 >= mostPlaces);
      size += valueOfEight(fraction) * powerOfTen((scale - places) & 15);
    }
    const sign = -i64(isNegative);
    store<f64>(units + (row << 3), f64((i64(size) ^ sign) - sign));
    if (faults != 0) {
      store<usize>(list, row);
      list += 4;
    }
  } while (++row < rows);
  parse.listed = (list - parse.list) >> 2;
}

/** Parses the listed cells, and leaves in the list those that it cannot. */
function parseListed(parse: Parse): bool {
  const scale = parse.scale;
  const count = parse.listed;
  const columnMark = rule == MarkRule.Comma ? COMMA : POINT;
  const doubtfulPlaces = rule == MarkRule.Doubtful ? 3 : -1;
  parse.listed = 0;

  for (let i: usize = 0; i < count; i++) {
    const row = load<usize>(parse.list + (i << 2));
    const start = spanStart(parse.spans, row);
    const end = start + spanLength(parse.spans, row);
    const slot = parse.units + (row << 3);
    if (start == end) {
      store<f64>(slot, NaN);
      parse.empty++;
      continue;
    }
    let mark = columnMark;
    if (parse.types != 0) mark = byteAt(parse.types + row) == CellType.Number ? POINT : columnMark;

    // The plain form: an optional minus, then runs of digits with one mark among them.
    let isNegative = byteAt(start) == MINUS;
    let at = start + usize(isNegative);
    let digits: u64 = 0;
    let fraction: usize = 0;
    let isPlain = false;
    while (true) {
      const values = valuesAt(at);
      const run = min(leadingDigits(values), end - at);
      if (run == 0) break;
      if (digits >= powerOfTen(19 - run)) break;
      digits = digits * powerOfTen(run) + valueOfEight(rightAligned(values, run));
      at += run;
      isPlain = at == end;
      if (isPlain) break;
      if (u32(fraction == 0) & u32(byteAt(at) == mark)) fraction = ++at;
    }
    let places = fraction == 0 ? 0 : i32(end - fraction);

    if (u32(!isPlain) | u32(places == doubtfulPlaces) | u32(places > 100)) {
      if (!readDressed(start, end, mark)) {
        store<f64>(slot, NaN);
        store<usize>(parse.list + (parse.listed++ << 2), row);
        continue;
      }
      digits = dressedDigits;
      places = dressedPlaces;
      isNegative = dressedIsNegative;
    }

    const shift = u32(scale - places);
    if (u32(shift <= 15) & u32(digits <= MAX_UNITS)) {
      const size = f64(i64(digits)) * f64(i64(powerOfTen(shift)));
      if (size <= f64(MAX_UNITS)) {
        store<f64>(slot, isNegative ? 0 - size : size);
        continue;
      }
    } else if (u32(places > scale) & u32(places <= SHORT_SCALE) & u32(digits < SHORT_UNITS)) {
      parse.scale = places;
      return false;
    }
    store<f64>(slot, Infinity);
    writeLimbs(parse.limbs + row * 20, digits, places, isNegative);
    parse.long++;
  }
  return true;
}

// @inline
function writeLimbs(out: usize, digits: u64, places: i32, isNegative: bool): void {
  // Adding a multiple of 7 keeps the division from meeting a negative number.
  const exponent = u32(700 - places);
  const place = exponent / 7;
  const factor = powerOfTen(exponent - place * 7);
  const sign = isNegative ? -1 : 1;
  const high = digits / LIMB;
  const low = (digits - high * LIMB) * factor;
  const carry = low / LIMB;
  const upper = high * factor + carry;
  const top = upper / LIMB;
  const highest = top / LIMB;
  store<i32>(out, sign * i32(low - carry * LIMB));
  store<i32>(out, sign * i32(upper - top * LIMB), 4);
  store<i32>(out, sign * i32(top - highest * LIMB), 8);
  store<i32>(out, sign * i32(highest), 12);
  store<i32>(out, i32(place) - 100, 16);
}
