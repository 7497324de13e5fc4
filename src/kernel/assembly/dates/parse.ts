// Parses a column of all-digit dates into the layout of columns/dates.ts. Other cells are listed for TypeScript.
import { byteAt, COLON, isDigit, MINUS, PLUS, POINT, SPACE, spanLength, spanStart, ZERO } from '../memory/bytes';
import { nonDigits, valuesAt } from '../numbers/digits';

// @shared
const enum DayOrder {
  Unsettled,
  DayFirst,
  MonthFirst,
}

/** In place of an offset: a time with no zone. */
// @shared
export const NO_ZONE = 1_000_000;
/** In place of an offset: a date with no time, which means that whole day. */
// @shared
export const WHOLE_DAY = 1_000_001;
const SLASH: u32 = 0x2f;
const MONTH_LENGTHS = memory.data<u8>([0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]);

const DAYS_FROM_MARCH = memory.data<u16>([0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275]);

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
  order: DayOrder,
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
    let isRead = readDay(order);
    if (u32(isRead) & u32(at != end)) isRead = readTime() && at == end;
    store<f64>(clocks + (row << 3), isRead ? f64(seconds) : NaN);
    store<i32>(nanosOut + (row << 2), nanos);
    store<i32>(offsets + (row << 2), offset);
    if (u32(!isRead) & u32(!isEmpty)) store<u32>(unparsed + (count++ << 2), row);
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

// @inline
function readDay(order: DayOrder): bool {
  // With the year first, the eight digits are brought into one word and read as four pairs.
  const values = valuesAt(at);
  if (u32(nonDigits(values)) == 0) {
    const digits = (values & 0xffffffff) | ((values >> 8) & 0xffff00000000) | (valuesAt(at + 8) << 48);
    const pairs = ((digits * 2561) >> 8) & 0x00ff00ff00ff00ff;
    const mark = byteAt(at + 4);
    const isWrong = u32(nonDigits(digits) != 0) | u32(!isDateMark(mark)) | (byteAt(at + 7) ^ mark);
    at += 10;
    if (isWrong | u32(at > end)) return false;
    return setDay(u32(pairs & 0xff) * 100 + u32((pairs >> 16) & 0xff), u32(pairs >> 32) & 0xff, u32(pairs >> 48));
  }
  if (order == DayOrder.Unsettled) return false;
  const first = readOneOrTwoDigits();
  const mark = byteAt(at);
  if (!isDateMark(mark) || !take(mark)) return false;
  const second = readOneOrTwoDigits();
  if (!take(mark)) return false;
  const lateYear = readPair() * 100 + readPair();
  if (at > end || lateYear >= 10_000) return false;
  return order == DayOrder.DayFirst ? setDay(lateYear, second, first) : setDay(lateYear, first, second);
}

// @inline
function setDay(year: u32, month: u32, day: u32): bool {
  if (u32(year == 0) | u32(month - 1 >= 12) | u32(day - 1 >= byteAt(MONTH_LENGTHS + (month & 15)))) return false;
  if (u32(day == 29) & u32(month == 2)) {
    if (year % 4 != 0 || (year % 100 == 0 && year % 400 != 0)) return false;
  }
  // Years are counted from March, so that the leap day comes last.
  const years = year - u32(month <= 2);
  const centuries = (years * 5243) >> 19;
  const days =
    years * 365 + (years >> 2) - centuries + (centuries >> 2) + load<u16>(DAYS_FROM_MARCH + (month << 1)) + day - 1;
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
