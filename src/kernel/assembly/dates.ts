// Parses a column of all-digit dates into the layout of values/dates.ts. Other cells are listed for TypeScript.
import { byteAt, COLON, isDigit, MINUS, PLUS, POINT, SPACE, spanLength, spanStart, ZERO } from './bytes';

/** In the order of `DATE_ORDERS` in kernel/parse.ts. */
const enum Order {
  Unsettled,
  DayFirst,
  MonthFirst,
}

const NO_ZONE = 1_000_000;
const WHOLE_DAY = 1_000_001;
const SLASH: u32 = 0x2f;
const MONTH_LENGTHS = memory.data<u8>([0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]);

// The cursor, and what has been read of the cell.
let at: usize = 0;
let end: usize = 0;
let seconds: i64 = 0;
let nanos = 0;
let offset = 0;

/** Returns how many rows it listed in `unparsed`. */
export function parseDates(
  spans: usize,
  rows: usize,
  order: Order,
  clocks: usize,
  nanosOut: usize,
  offsets: usize,
  unparsed: usize,
): u32 {
  let count: u32 = 0;
  for (let row: usize = 0; row < rows; row++) {
    at = spanStart(spans, row);
    end = at + spanLength(spans, row);
    nanos = 0;
    offset = WHOLE_DAY;
    const isEmpty = at == end;
    const isRead = !isEmpty && readDay(order) && (at == end || readTime()) && at == end;
    store<f64>(clocks + (row << 3), isRead ? f64(seconds) : NaN);
    store<i32>(nanosOut + (row << 2), nanos);
    store<i32>(offsets + (row << 2), offset);
    if (!isRead && !isEmpty) store<u32>(unparsed + (count++ << 2), row);
  }
  return count;
}

/** The value of two digits, or one too large for any field. */
// @inline
function pairAt(address: usize): u32 {
  const tens = byteAt(address) - ZERO;
  const ones = byteAt(address + 1) - ZERO;
  return max(tens, ones) < 10 ? tens * 10 + ones : 100_000;
}

// @inline
function readPair(): u32 {
  at += 2;
  return pairAt(at - 2);
}

function readOneOrTwoDigits(): u32 {
  if (at + 1 < end && isDigit(byteAt(at + 1))) return readPair();
  return isDigit(byteAt(at)) ? byteAt(at++) - ZERO : 100_000;
}

// @inline
function take(byte: u32): bool {
  if (at >= end || byteAt(at) != byte) return false;
  at++;
  return true;
}

// @inline
function isDateMark(byte: u32): bool {
  return byte - MINUS <= SLASH - MINUS;
}

function readDay(order: Order): bool {
  const start = at;
  const year = pairAt(start) * 100 + pairAt(start + 2);
  if (year < 10_000) {
    const mark = byteAt(start + 4);
    if (!isDateMark(mark) || byteAt(start + 7) != mark || start + 10 > end) return false;
    at = start + 10;
    return setDay(year, pairAt(start + 5), pairAt(start + 8));
  }
  if (order == Order.Unsettled) return false;
  const first = readOneOrTwoDigits();
  const mark = byteAt(at);
  if (!isDateMark(mark) || !take(mark)) return false;
  const second = readOneOrTwoDigits();
  if (!take(mark)) return false;
  const lateYear = readPair() * 100 + readPair();
  if (at > end || lateYear >= 10_000) return false;
  return order == Order.DayFirst ? setDay(lateYear, second, first) : setDay(lateYear, first, second);
}

// @inline
function setDay(year: u32, month: u32, day: u32): bool {
  if (year == 0 || month - 1 >= 12 || day - 1 >= byteAt(MONTH_LENGTHS + month)) return false;
  if (day == 29 && month == 2 && (year % 4 != 0 || (year % 100 == 0 && year % 400 != 0))) return false;
  // Years are counted from March, so that the leap day comes last.
  const isEarly = u32(month <= 2);
  const years = year - isEarly;
  const dayOfYear = (153 * (month - 3 + 12 * isEarly) + 2) / 5 + day - 1;
  const days = years * 365 + years / 4 - years / 100 + years / 400 + dayOfYear;
  seconds = (i64(days) - 719_468) * 86_400;
  return true;
}

function readTime(): bool {
  if (!take(0x54) && !take(SPACE)) return false;
  const hour = readOneOrTwoDigits();
  if (!take(COLON)) return false;
  const minute = readPair();
  let second: u32 = 0;
  if (take(COLON)) {
    second = readPair();
    if (take(POINT) && !readFraction()) return false;
  }
  seconds += hour * 3600 + minute * 60 + second;
  offset = NO_ZONE;
  return hour < 24 && minute < 60 && second < 60 && (at >= end || readZone());
}

function readFraction(): bool {
  const start = at;
  for (let worth = 100_000_000; at < end && isDigit(byteAt(at)); worth /= 10) nanos += worth * (byteAt(at++) - ZERO);
  return at > start;
}

function readZone(): bool {
  offset = 0;
  if (take(0x5a)) return true;
  const isWest = take(MINUS);
  if (!isWest && !take(PLUS)) return false;
  const hours = readPair();
  const minutes = take(COLON) || at < end ? readPair() : 0;
  offset = (isWest ? -60 : 60) * i32(hours * 60 + minutes);
  return hours < 24 && minutes < 60;
}
