// Parses a column of durations or sizes: numbers with units, a clock, or ISO 8601. Other cells are listed for TypeScript, so this
// may be stricter than scalars/quantities.ts but never more lenient.
import { byteAt, COLON, COMMA, isDigit, MINUS, POINT, SPACE, spanLength, spanStart, ZERO } from '../memory/bytes';
import { firstBytes } from '../memory/vectors';
import { CellType } from '../json/cells';
import { powerOfTen } from './digits';
import { nearestPower } from './pairs';
import { columnMark, MarkRule, Parse, rule, setNumber } from './tiers';

/** A unit is its name, in 16 bytes, and two doubles: it is worth `factor / 10^places`. */
// @shared
export const UNIT_BYTES: usize = 32;
/** Digits stay below this, so that a double's estimate of them shows whether a word holds them. */
const MOST_DIGITS: f64 = 1e19;
const MOST_PLACES = 31;
const DAY: f64 = 86_400;

// The cursor, the last number that was read, and the total of the cell so far.
let at: usize = 0;
let end: usize = 0;
let digits: u64 = 0;
let places = 0;
let total: u64 = 0;
let totalPlaces = 0;

/** Returns false if it had to raise the scale, and must be called again. */
export function parseQuantities(parse: Parse, units: usize, count: usize, isTime: bool): bool {
  parse.listed = parse.empty = parse.long = 0;
  for (let row: usize = 0; row < parse.rows; row++) {
    at = spanStart(parse.spans, row);
    end = at + spanLength(parse.spans, row);
    // A JSON number has a point, whatever the strings beside it have.
    const hasOtherMark = rule == MarkRule.Comma && parse.types != 0 && byteAt(parse.types + row) == CellType.Number;
    const isNegative = byteAt(at) == MINUS;
    at += usize(isNegative);
    const start = at;
    const isRead = at < end && !hasOtherMark && readQuantity(units, units + count * UNIT_BYTES, isTime);
    if (isRead || (isTime && !hasOtherMark && readRarerTime(start, isNegative))) {
      if (!setNumber(parse, row, total, totalPlaces, isNegative)) return false;
      continue;
    }
    store<f64>(parse.units + (row << 3), NaN);
    if (spanLength(parse.spans, row) == 0) parse.empty++;
    else store<usize>(parse.list + (parse.listed++ << 2), row);
  }
  return true;
}

// @inline
function readQuantity(units: usize, unitsEnd: usize, isTime: bool): bool {
  total = 0;
  totalPlaces = 0;
  const start = at;
  if (!readNumber()) return false;
  if (at < end && byteAt(at) == COLON)
    return isTime && places == 0 && (byteAt(at + 3) == COLON ? readClock() : readStopwatch());
  if (at < end && byteAt(at) == (COMMA ^ POINT ^ columnMark()) && !readGroups(start)) return false;
  if (at == end) return addTerm(1, 0);

  let lastWorth = Infinity;
  do {
    const unit = readUnit(units, unitsEnd);
    if (unit == 0) return false;
    const unitPlaces = i32(load<f64>(unit, 24));
    const worth = load<f64>(unit, 16) * nearestPower(-unitPlaces);
    if (!isTime && worth == 1 && places > 0) return false;
    if (worth >= lastWorth || !addTerm(load<f64>(unit, 16), unitPlaces)) return false;
    if (at == end) return true;
    lastWorth = worth;
    at += usize(byteAt(at) == SPACE);
  } while (isTime && readNumber());
  return false;
}

/** Starts again, for ISO 8601 or for days before a clock. */
function readRarerTime(start: usize, isNegative: bool): bool {
  at = start;
  total = 0;
  totalPlaces = 0;
  if (take(0x50)) return readIso();
  if (!readNumber() || places != 0 || !addTerm(DAY, 0)) return false;
  // In Python's `-1 day, 23:00:00` the sign is that of the days alone.
  if (!take(MINUS) && (isNegative || !takeDays())) return false;
  return readNumber() && places == 0 && byteAt(at) == COLON && readClock();
}

/** Passes ` day` or ` days`, maybe a comma, and a space. */
function takeDays(): bool {
  if (at + 4 > end || load<u32>(at) != 0x79616420) return false;
  at += 4;
  take(0x73);
  take(COMMA);
  return take(SPACE);
}

/** Goes on from the `P` of `P1DT2H30M`. */
function readIso(): bool {
  const start = at;
  const isDateRead = readField(0x57, 7 * DAY) && readField(0x44, DAY);
  if (!isDateRead || !take(0x54)) return isDateRead && at == end && at > start;
  const time = at;
  return readField(0x48, 3600) && readField(0x4d, 60) && readField(0x53, 1) && at == end && at > time;
}

/** Adds the number here if this letter follows it. Returns false only if that is too much. */
function readField(letter: u32, worth: f64): bool {
  const start = at;
  if (readNumber() && take(letter)) return addTerm(worth, 0);
  at = start;
  return true;
}

// @inline
function take(byte: u32): bool {
  const isThere = at < end && byteAt(at) == byte;
  at += usize(isThere);
  return isThere;
}

/** Goes on from the hours of `1:02:03.5`. */
function readClock(): bool {
  if (end - at < 6 || byteAt(at + 3) != COLON || byteAt(at + 1) - ZERO > 5 || byteAt(at + 4) - ZERO > 5) return false;
  if (!isDigit(byteAt(at + 2)) || !isDigit(byteAt(at + 5)) || (at + 6 < end && isDigit(byteAt(at + 6)))) return false;
  if (digits > u64(u32.MAX_VALUE)) return false;
  digits = digits * 60 + (byteAt(at + 1) - ZERO) * 10 + (byteAt(at + 2) - ZERO);
  at += 4;
  return addTerm(60, 0) && readNumber() && at == end && addTerm(1, 0);
}

/** Goes on from the minutes of `6:47.823`. Without the fraction they might be hours. */
function readStopwatch(): bool {
  if (end - at < 5 || byteAt(at + 1) - ZERO > 5) return false;
  const point = ++at + 2;
  return addTerm(60, 0) && readNumber() && at == end && places > 0 && end - places - 1 == point && addTerm(1, 0);
}

/** Goes on from the first thousands separator of the number at `start`. */
function readGroups(start: usize): bool {
  if (rule > MarkRule.Comma || places > 0 || at - start > 3 || byteAt(start) == ZERO) return false;
  const separator = byteAt(at);
  while (take(separator)) {
    const group = at;
    readDigits();
    if (at != group + 3) return false;
  }
  return readFraction();
}

// @inline
function readNumber(): bool {
  const start = at;
  digits = 0;
  places = 0;
  readDigits();
  return at > start && readFraction();
}

// @inline
function readFraction(): bool {
  if (at + 1 < end && byteAt(at) == columnMark() && isDigit(byteAt(at + 1))) {
    const fraction = ++at;
    readDigits();
    places = i32(at - fraction);
  }
  return digits < u64(MOST_DIGITS / 10) && places <= MOST_PLACES && (places != 3 || rule != MarkRule.Doubtful);
}

/** It stops before a word would overflow. */
// @inline
function readDigits(): void {
  let value = digits;
  let next = at;
  for (; next < end && isDigit(byteAt(next)) && value < u64(MOST_DIGITS / 10); next++)
    value = value * 10 + (byteAt(next) - ZERO);
  digits = value;
  at = next;
}

/** The address of the unit that is named here, or 0. */
// @inline
function readUnit(unit: usize, unitsEnd: usize): usize {
  at += usize(byteAt(at) == SPACE);
  const start = at;
  while (at < end && byteAt(at) >= 0x41) at++;
  if (at - start - 1 >= 16) return 0;
  const name = v128.and(v128.load(start), firstBytes(at - start));
  const front = i64x2.extract_lane(name, 0);
  const back = i64x2.extract_lane(name, 1);
  while (unit < unitsEnd && (load<u64>(unit) != front || load<u64>(unit, 8) != back)) unit += UNIT_BYTES;
  return unit < unitsEnd ? unit : 0;
}

/** Adds the last number, times `factor / 10^factorPlaces`, to the total. */
// @inline
function addTerm(factor: f64, factorPlaces: i32): bool {
  const termPlaces = places + factorPlaces;
  const common = max(termPlaces, totalPlaces);
  const size =
    f64(digits) * factor * nearestPower(common - termPlaces) + f64(total) * nearestPower(common - totalPlaces);
  if (size >= MOST_DIGITS || common > MOST_PLACES) return false;
  total = digits * u64(factor) * powerOfTen(common - termPlaces) + total * powerOfTen(common - totalPlaces);
  totalPlaces = common;
  return true;
}
