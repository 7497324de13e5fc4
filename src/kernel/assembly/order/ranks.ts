// Encodes values as *ranks*: bytes that compare as the values do. No rank is the start of another, so the ranks of
// several fields can be joined. Each function writes its rows' ranks to `text`, and their spans to `out`.
import { NO_ZONE } from '../dates/calendar';
import { byteAt, MINUS, POINT, setSpan, spanLength, spanStart, ZERO } from '../memory/bytes';

/** A rank's first byte. Descending order swaps the two signs, and leaves the rest where they are. */
// @shared
const enum RankClass {
  Negative = 1,
  Zero,
  Positive,
  Text,
  Missing,
}

/** A rank is at most this much longer than its text. */
// @shared
export const RANK_OVERHEAD: usize = 5;

/** The most that a date or a double takes. */
// @shared
export const LONG_RANK_BYTES: usize = 10;
/** With these added, the years 0 to 9999 fit 39 bits. */
const SECONDS_BEFORE_1970: i64 = 100_000_000_000;

/** From numbers as they print: the class, the exponent, the digits in pairs, and a zero. */
export function rankNumbers(spans: usize, rows: usize, isDescending: bool, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const start = text;
    const at = spanStart(spans, row);
    const length = spanLength(spans, row);
    if (length == 0) {
      store<u8>(text++, RankClass.Missing);
    } else if (length == 1 && byteAt(at) == ZERO) {
      store<u8>(text++, RankClass.Zero);
    } else {
      const isNegative = byteAt(at) == MINUS;
      const isReversed = isNegative != isDescending;
      store<u8>(text, isReversed ? RankClass.Negative : RankClass.Positive);
      text = writeMagnitude(at + usize(isNegative), at + length, isReversed ? 0xff : 0, text + 1);
    }
    setSpan(out, row, start, text - start);
  }
}

// @inline
function writeMagnitude(at: usize, end: usize, flip: u32, text: usize): usize {
  let point = at;
  while (point < end && byteAt(point) != POINT) point++;
  while (byteAt(at) == ZERO || at == point) at++;
  const exponent = 0x8000 + u32(point - at) + u32(at > point);
  store<u8>(text++, (exponent >> 8) ^ flip);
  store<u8>(text++, exponent ^ flip);

  while (at < end) {
    const tens = byteAt(at++) - ZERO;
    at += usize(at == point);
    const ones = at < end ? byteAt(at++) - ZERO : 0;
    at += usize(at == point);
    store<u8>(text++, (tens * 10 + ones + 1) ^ flip);
  }
  store<u8>(text, flip);
  return text + 1;
}

/** From dates, as instants: their seconds, and then any nanoseconds. */
export function rankMoments(
  clocks: usize,
  nanos: usize,
  offsets: usize,
  rows: usize,
  isDescending: bool,
  text: usize,
  out: usize,
): void {
  const flip: u64 = isDescending ? u64.MAX_VALUE : 0;
  for (let row: usize = 0; row < rows; row++) {
    const clock = load<f64>(clocks + (row << 3));
    const offset = load<i32>(offsets + (row << 2));
    const fraction = load<u32>(nanos + (row << 2));
    const seconds = u64(i64(clock) - (offset < NO_ZONE ? offset : 0) + SECONDS_BEFORE_1970);
    const kind = isNaN(clock) ? RankClass.Missing : RankClass.Positive;
    text = writeLongRank(out, row, text, kind, seconds, fraction, flip);
  }
}

/** From doubles, of which NaN is missing: the highest bits of their size, and then any others. */
export function rankDoubles(doubles: usize, rows: usize, isDescending: bool, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const value = load<f64>(doubles + (row << 3));
    const isReversed = value < 0 != isDescending;
    const kind = isNaN(value) ? RankClass.Missing : isReversed ? RankClass.Negative : RankClass.Positive;
    const bits = reinterpret<u64>(value) << 1;
    text = writeLongRank(out, row, text, kind, bits >> 25, u32(bits) << 7, -u64(isReversed));
  }
}

/** The class, the 39 bits of `upper`, a bit that says if `lower` follows, and that. Returns the rank's end. */
// @inline
function writeLongRank(out: usize, row: usize, text: usize, kind: RankClass, upper: u64, lower: u32, flip: u64): usize {
  store<u8>(text, kind);
  store<u64>(text, bswap<u64>(((upper << 1) | u64(lower != 0)) << 24) ^ flip, 1);
  store<u32>(text, bswap<u32>(lower) ^ u32(flip), 6);
  const length: usize = kind == RankClass.Missing ? 1 : lower != 0 ? LONG_RANK_BYTES : 6;
  setSpan(out, row, text, length);
  return text + length;
}

/** UTF-8 is in the order of its code points, and has no byte that overflows when one is added to make room for zero. */
export function rankTexts(spans: usize, rows: usize, isDescending: bool, text: usize, out: usize): void {
  const flip: u32 = isDescending ? 0xff : 0;
  const flips = i8x16.splat(i8(flip));
  const ones = i8x16.splat(1);
  for (let row: usize = 0; row < rows; row++) {
    const from = spanStart(spans, row);
    const length = spanLength(spans, row);
    store<u8>(text, length == 0 ? RankClass.Missing : RankClass.Text);
    for (let done: usize = 0; done < length; done += 16) {
      v128.store(text + done, v128.xor(i8x16.add(v128.load(from + done), ones), flips), 1);
    }
    store<u8>(text + length, flip, 1);
    setSpan(out, row, text, length + 2);
    text += length + 2;
  }
}

/** Whole numbers below 2^53, in as few bytes as hold them, highest first. The top three bits count the bytes. */
export function rankPositions(positions: usize, rows: usize, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const position = u64(load<f64>(positions + (row << 3)));
    const length = (64 - clz(position) + 3 + 7) >> 3;
    store<u64>(text, bswap<u64>((length << 61) | (position << (64 - 8 * length))));
    setSpan(out, row, text, usize(length));
    text += usize(length);
  }
}
