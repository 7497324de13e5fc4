// The first tier of the date parser: timestamps as programs write them, `2024-03-01T13:05:09`, with any fraction and
// then `Z`, an offset or nothing. The first 16 bytes are checked and read at once.
import { byteAt, COLON, isDigit, MINUS, PLUS, POINT, SPACE, spanLength, spanStart, ZERO } from '../memory/bytes';
import { leadingDigits, powerOfTen, rightAligned, valueOfEight, valuesAt } from '../numbers/digits';
import { DAY, daysOf, isInCalendar, NO_ZONE } from './calendar';
import { DateParse } from './fields';

const LENGTH: usize = 19;
/** The bytes of ` UTC`, the first lowest. */
const SPACED_UTC: u32 = 0x43545520;
const NO_PAIR: u32 = 100;

// @inline
export function mayBeTimestamp(spans: usize, row: usize): bool {
  return spanLength(spans, row) >= LENGTH && byteAt(spanStart(spans, row) + 4) == MINUS;
}

/** Parses from `row` on, and returns the first row that is of another form. */
export function parseTimestamps(parse: DateParse, row: usize): usize {
  const spans = parse.spans;
  const rows = parse.rows;
  const clocks = parse.clocks;
  const nanos = parse.nanos;
  const offsets = parse.offsets;
  do {
    const start = spanStart(spans, row);
    const end = start + spanLength(spans, row);
    if (!parseTimestamp(start, end, clocks + (row << 3), nanos + (row << 2), offsets + (row << 2))) break;
  } while (++row < rows);
  return row;
}

// @inline
function parseTimestamp(start: usize, end: usize, clockOut: usize, nanosOut: usize, offsetOut: usize): bool {
  if (end - start < LENGTH) return false;
  const expected = i8x16(48, 48, 48, 48, 45, 48, 48, 45, 48, 48, 0, 48, 48, 58, 48, 48);
  const largest = i8x16(9, 9, 9, 9, 0, 9, 9, 0, 9, 9, -1, 9, 9, 0, 5, 9);
  const values = v128.xor(v128.load(start), expected);
  const digits = i8x16.swizzle(values, i8x16(0, 1, 2, 3, 5, 6, 8, 9, 11, 12, 14, 15, -1, -1, -1, -1));
  const pairs = i16x8.shr_u(i16x8.mul(digits, i16x8.splat(2561)), 8);
  const year = u32(i16x8.extract_lane_u(pairs, 0)) * 100 + i16x8.extract_lane_u(pairs, 1);
  const month = u32(i16x8.extract_lane_u(pairs, 2));
  const day = u32(i16x8.extract_lane_u(pairs, 3));
  const hour = u32(i16x8.extract_lane_u(pairs, 4));
  const second = sixtiethsAt(start + 16);
  const isParted = u32(byteAt(start + 10) == 0x54) | u32(byteAt(start + 10) == SPACE);
  const isWrong = u32(v128.any_true(i8x16.sub_sat_u(values, largest))) | u32(hour > 23) | u32(second > 59);
  if (isWrong | (isParted ^ 1) || !isInCalendar(year, month, day)) return false;

  let at = start + LENGTH;
  let nanos: u32 = 0;
  if (at < end && byteAt(at) == POINT) {
    const places = min(leadingDigits(valuesAt(++at)), end - at);
    if (places == 0) return false;
    nanos = u32(valueOfEight(rightAligned(valuesAt(at), places)) * powerOfTen(9 - places));
    at += places;
    if (at < end && isDigit(byteAt(at))) nanos += byteAt(at++) - ZERO;
  }
  const offset = at == end ? NO_ZONE : at + 1 == end && byteAt(at) == 0x5a ? 0 : offsetAt(at, end);
  const time = hour * 3600 + u32(i16x8.extract_lane_u(pairs, 5)) * 60 + second;
  store<f64>(clockOut, f64(i64(daysOf(year, month, day)) * DAY + time));
  store<u32>(nanosOut, nanos);
  store<i32>(offsetOut, offset);
  return offset <= NO_ZONE;
}

/** The minutes or seconds of `:09`, or more than 59 if something else stands here. */
// @inline
function sixtiethsAt(at: usize): u32 {
  return byteAt(at) == COLON ? pairAt(at + 1) : NO_PAIR;
}

/** More than `NO_ZONE` unless the rest of the cell is such as `+01:00`, `+0100`, `+01` or ` UTC`. */
function offsetAt(at: usize, end: usize): i32 {
  if (at + 4 == end && load<u32>(at) == SPACED_UTC) return 0;
  at += usize(byteAt(at) == SPACE);
  const hours = pairAt(at + 1);
  const minutes = at + 6 == end ? sixtiethsAt(at + 3) : at + 5 == end ? pairAt(at + 3) : at + 3 == end ? 0 : NO_PAIR;
  const isSigned = byteAt(at) == PLUS || byteAt(at) == MINUS;
  if (!isSigned || hours > 23 || minutes > 59) return NO_ZONE + 1;
  return (byteAt(at) == MINUS ? -60 : 60) * i32(hours * 60 + minutes);
}

// @inline
function pairAt(at: usize): u32 {
  const ones = byteAt(at + 1) - ZERO;
  return u32(ones < 10) & u32(isDigit(byteAt(at))) ? (byteAt(at) - ZERO) * 10 + ones : NO_PAIR;
}
