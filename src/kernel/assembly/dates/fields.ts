// Reads the fields of one written date. A number that is not there reads as `NO_FIELD`, which no field can be.
import { byteAt, COLON, isDigit, MINUS, PLUS, SPACE, spanLength, spanStart, ZERO } from '../memory/bytes';
import { hasByte } from '../memory/vectors';
import { DAY, daysOf, isInCalendar, WHOLE_DAY } from './calendar';

export const NO_FIELD: u32 = 100_000;
/** TypeScript tells a larger offset from the end of a span, as in `14:00-15:30`. */
const MOST_HOURS_WEST: u32 = 12;

// The cursor, which may pass the end only on the way to a failure, and what has been read of the cell.
export let at: usize = 0;
export let end: usize = 0;
let seconds: i64 = 0;
let nanos = 0;
let offset = 0;

/** One column's cells, the three arrays of columns/dates/dates.ts, and a list for the rows that are left to TypeScript. */
// @shared
@unmanaged
export class DateParse {
  spans: usize;
  rows: usize;
  clocks: usize;
  nanos: usize;
  offsets: usize;
  list: usize;
  listed: usize;
}

// @inline
export function beginCell(spans: usize, row: usize): void {
  at = spanStart(spans, row);
  end = at + spanLength(spans, row);
  seconds = nanos = 0;
  offset = WHOLE_DAY;
}

/** Passes the spaces around a cell, and the square brackets in which a log puts a time. */
export function trimCell(): void {
  while (take(SPACE));
  while (end > at && byteAt(end - 1) == SPACE) end--;
  if (peek() != 0x5b || byteAt(end - 1) != 0x5d || !hasByte(at, end - at, COLON)) return;
  at++;
  end--;
}

// @inline
export function endCell(parse: DateParse, row: usize, fits: bool): void {
  const isRead = u32(fits) & u32(at == end);
  store<f64>(parse.clocks + (row << 3), isRead ? f64(seconds) : NaN);
  store<i32>(parse.nanos + (row << 2), nanos);
  store<i32>(parse.offsets + (row << 2), offset);
  if (!isRead && spanLength(parse.spans, row) > 0) store<usize>(parse.list + (parse.listed++ << 2), row);
}

// @inline
export function advance(count: usize): void {
  at += count;
}

/** The next byte, or 0 at the end. */
// @inline
export function peek(): u32 {
  return at < end ? byteAt(at) : 0;
}

// @inline
export function take(byte: u32): bool {
  if (at >= end || byteAt(at) != byte) return false;
  at++;
  return true;
}

// @inline
export function readPair(): u32 {
  const tens = byteAt(at) - ZERO;
  const ones = byteAt(at + 1) - ZERO;
  at += 2;
  return max(tens, ones) < 10 ? tens * 10 + ones : NO_FIELD;
}

// @inline
export function readYear(): u32 {
  return readPair() * 100 + readPair();
}

export function readOneOrTwoDigits(): u32 {
  if (at + 1 < end && isDigit(byteAt(at + 1))) return readPair();
  return isDigit(byteAt(at)) ? byteAt(at++) - ZERO : NO_FIELD;
}

/** As in POSIX, 69 to 99 are in the twentieth century. */
export function fullYear(twoDigits: u32): u32 {
  return twoDigits + (twoDigits >= 69 ? 1900 : 2000);
}

export function readFraction(): bool {
  const start = at;
  for (let worth = 100_000_000; isDigit(peek()); worth /= 10) nanos += worth * (byteAt(at++) - ZERO);
  return at > start;
}

/** Reads AM as 0 hours and PM as 12. */
export function readHalf(): u32 {
  const letters = u32(load<u16>(at)) | 0x2020;
  if (at + 2 > end || (letters != 0x6d61 && letters != 0x6d70)) return NO_FIELD;
  at += 2;
  return letters == 0x6d61 ? 0 : 12;
}

/** Reads Z, UTC, GMT or an offset, which may follow either name. */
export function readZone(): bool {
  offset = 0;
  if (take(0x5a) || take(0x7a)) return true;
  const letters = load<u32>(at) & 0xffffff;
  if (letters == 0x435455 || letters == 0x544d47) {
    at += 3;
    if (peek() != MINUS && peek() != PLUS) return true;
  }
  const isWest = take(MINUS);
  if (!isWest && !take(PLUS)) return false;
  const hours = readPair();
  const minutes = take(COLON) || (at < end && peek() != SPACE) ? readPair() : 0;
  offset = (isWest ? -60 : 60) * i32(hours * 60 + minutes);
  return hours <= (isWest ? MOST_HOURS_WEST : 23) && minutes < 60;
}

// @inline
export function setOffset(value: i32): void {
  offset = value;
}

// @inline
export function addDay(year: u32, month: u32, day: u32): bool {
  if (!isInCalendar(year, month, day)) return false;
  addDays(daysOf(year, month, day));
  return true;
}

// @inline
export function addDays(days: i32): void {
  seconds += i64(days) * DAY;
}

/** `half` is what `readHalf` gave. */
// @inline
export function addTime(hour: u32, minute: u32, second: u32, half: u32): bool {
  if (half != NO_FIELD) hour = hour > 12 ? NO_FIELD : (hour % 12) + half;
  seconds += hour * 3600 + minute * 60 + second;
  return hour < 24 && minute < 60 && second < 60;
}
