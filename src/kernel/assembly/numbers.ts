// Parses a column of cells into the layout of values/numbers.ts. A cell that is not plainly a number is listed for
// TypeScript to settle, so this may be stricter than values/number-text.ts but never more lenient.
import {
  byteAt,
  COMMA,
  isDigit,
  MINUS,
  ONES,
  PLUS,
  POINT,
  sameBytes,
  SPACE,
  spanLength,
  spanStart,
  ZERO,
} from './bytes';
import { CellType } from './json-cells';
import { leadingDigits } from './json-text';

/** In the order of `MARK_RULES` in kernel/parse.ts. */
const enum MarkRule {
  Point,
  Comma,
  Unsettled,
  Doubtful,
}

const MAX_UNITS: u64 = (u64(1) << 53) - 1;
/** A column's scale rises only for a number this short, or one double of many digits would make all others long. */
const SHORT_UNITS: u64 = 100_000_000_000_000;
const SHORT_SCALE = 12;
const LIMB: u64 = 10_000_000;

const POWERS = memory.data(20 * 8, 8);
for (let i = 0, power: u64 = 1; i < 20; i++, power *= 10) store<u64>(POWERS + (i << 3), power);

// @inline
export function powerOfTen(exponent: usize): u64 {
  return load<u64>(POWERS + (exponent << 3));
}

/** What `parseNumbers` found, as TypeScript reads it. */
@unmanaged
class Outcome {
  scale: i32;
  unparsed: u32;
  empty: u32;
  long: u32;
}

const outcome = changetype<Outcome>(memory.data(offsetof<Outcome>(), 8));
let rule = MarkRule.Point;
let currency: usize = 0;
let currencyLength: usize = 0;

/** `symbol` is a span: the currency that this column is already known to have, which may be passed over. */
export function prepareNumbers(markRule: MarkRule, symbol: usize, scale: i32): usize {
  rule = markRule;
  currency = spanStart(symbol, 0);
  currencyLength = spanLength(symbol, 0);
  outcome.scale = scale;
  return changetype<usize>(outcome);
}

/** Returns false if it had to raise the scale, and must be called again. `types` is 0 for CSV. */
export function parseNumbers(
  spans: usize,
  types: usize,
  rows: usize,
  units: usize,
  limbs: usize,
  unparsed: usize,
): bool {
  const scale = outcome.scale;
  const columnMark = rule == MarkRule.Comma ? COMMA : POINT;
  const doubtfulPlaces = rule == MarkRule.Doubtful ? 3 : -1;
  outcome.unparsed = outcome.empty = outcome.long = 0;

  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    const slot = units + (row << 3);
    if (start == end) {
      store<f64>(slot, NaN);
      outcome.empty++;
      continue;
    }
    const mark = types != 0 && byteAt(types + row) == CellType.Number ? POINT : columnMark;

    // The plain form: an optional minus, then runs of digits with one mark among them, eight bytes at a time.
    let isNegative = byteAt(start) == MINUS;
    let at = start + usize(isNegative);
    let digits: u64 = 0;
    let fraction: usize = 0;
    let count: usize;
    while (true) {
      const values = load<u64>(at) ^ (ONES * ZERO);
      count = min(leadingDigits(values), end - at);
      if (count == 0 || digits >= powerOfTen(19 - count)) break;
      digits = digits * powerOfTen(count) + valueOfDigits(values, count);
      at += count;
      if (at == end) break;
      if (fraction == 0 && byteAt(at) == mark) fraction = ++at;
    }
    let places = fraction == 0 ? 0 : i32(end - fraction);

    if (at != end || count == 0 || places == doubtfulPlaces) {
      if (!readDressed(start, end, mark)) {
        store<f64>(slot, NaN);
        store<u32>(unparsed + (outcome.unparsed++ << 2), row);
        continue;
      }
      digits = dressedDigits;
      places = dressedPlaces;
      isNegative = dressedIsNegative;
    }

    const shift = u32(scale - places);
    if (shift <= 15 && digits <= MAX_UNITS) {
      const size = f64(i64(digits)) * f64(i64(powerOfTen(shift)));
      if (size <= f64(MAX_UNITS)) {
        store<f64>(slot, select<f64>(0 - size, size, isNegative));
        continue;
      }
    } else if (places > scale && places <= SHORT_SCALE && digits < SHORT_UNITS) {
      outcome.scale = places;
      return false;
    }
    store<f64>(slot, Infinity);
    writeLimbs(limbs + row * 20, digits, places, isNegative);
    outcome.long++;
  }
  return true;
}

/** The value of the first `count` digits of a word, from 1 to 8. */
// @inline
function valueOfDigits(values: u64, count: usize): u64 {
  let word = values << u64(64 - 8 * count);
  word = ((word * 2561) >> 8) & 0x00ff00ff00ff00ff;
  word = ((word * 6553601) >> 16) & 0x0000ffff0000ffff;
  return (word * 42949672960001) >> 32;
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

let dressedDigits: u64 = 0;
let dressedPlaces: i32 = 0;
let dressedIsNegative = false;

/** Reads a number with an exponent, thousands separators, brackets or the column's currency. */
function readDressed(at: usize, end: usize, mark: u32): bool {
  const hasBrackets = byteAt(at) == 0x28 && byteAt(end - 1) == 0x29;
  dressedIsNegative = hasBrackets || byteAt(at) == MINUS;
  if (dressedIsNegative || byteAt(at) == PLUS) at++;
  if (hasBrackets) end--;

  if (currencyLength > 0 && at + currencyLength < end) {
    if (sameBytes(at, currency, currencyLength)) {
      at += currencyLength;
      at += spaceAt(at);
    } else if (sameBytes(end - currencyLength, currency, currencyLength)) {
      end -= currencyLength;
      end -= spaceAt(end - 1) == 1 ? 1 : spaceAt(end - 2) == 2 ? 2 : 0;
    }
  }

  const first = at;
  dressedDigits = 0;
  dressedPlaces = 0;
  at = addDigits(at, end);
  if (at == first) return false;
  const mayGroup = at - first <= 3 && byteAt(first) != ZERO;
  if (mayGroup) at = addGroups(at, end, mark);
  if (at < end && byteAt(at) == mark) {
    const fraction = at + 1;
    at = addDigits(fraction, end);
    dressedPlaces = i32(at - fraction);
    if (dressedPlaces > 100 || (rule == MarkRule.Doubtful && dressedPlaces == 3 && mayGroup)) return false;
  }
  return at == end || (at < end && readExponent(at, end));
}

/** Stops early, at a digit, if the number would pass 19 digits. */
// @inline
function addDigits(at: usize, end: usize): usize {
  let digits = dressedDigits;
  for (; at < end && isDigit(byteAt(at)) && digits < powerOfTen(18); at++) digits = digits * 10 + (byteAt(at) - ZERO);
  dressedDigits = digits;
  return at;
}

/** Passes groups of three digits that all follow one separator. */
function addGroups(at: usize, end: usize, mark: u32): usize {
  const separator = byteAt(at);
  const isOtherMark = separator == (POINT ^ COMMA ^ mark) && rule <= MarkRule.Comma;
  const width: usize = isOtherMark ? 1 : spaceAt(at);
  const first = at;
  while (width > 0 && at + width + 3 <= end && byteAt(at) == separator && (isOtherMark || spaceAt(at) == width)) {
    const next = addDigits(at + width, end);
    // Going back to the separator leaves the cell unparsed.
    if (next != at + width + 3) return first;
    at = next;
  }
  return at;
}

/** The length of the space, no-break space or narrow no-break space here, or 0. */
// @inline
function spaceAt(at: usize): usize {
  if (byteAt(at) == SPACE) return 1;
  if (load<u16>(at) == 0xa0c2) return 2;
  return (load<u32>(at) & 0xffffff) == 0xaf80e2 ? 3 : 0;
}

function readExponent(at: usize, end: usize): bool {
  if ((byteAt(at++) | SPACE) != 0x65) return false;
  const isNegative = byteAt(at) == MINUS;
  if (isNegative || byteAt(at) == PLUS) at++;
  if (at >= end || end - at > 3) return false;
  let exponent = 0;
  for (; at < end; at++) {
    if (!isDigit(byteAt(at))) return false;
    exponent = exponent * 10 + i32(byteAt(at) - ZERO);
  }
  dressedPlaces += isNegative ? exponent : -exponent;
  return exponent <= 100;
}
