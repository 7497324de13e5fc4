// Versions and IP addresses, such as `v1.10.2-rc1` and `10.0.0.7:80`, go by their numbers one after another.
import {
  byteAt,
  COLON,
  endOf,
  isDigit,
  lengthOf,
  MINUS,
  PLUS,
  POINT,
  setSpan,
  SLASH,
  spanAt,
  startOf,
  ZERO,
} from '../memory/bytes';
import { copyOver } from '../memory/vectors';
import { skipDigits } from '../numbers/digits';

const LOWER_V: u32 = 0x76;
/** With fewer numbers in both, they may be decimals. */
// @shared
export const FEWEST_VERSION_NUMBERS: usize = 3;
/** A rank spells a length of this or more with several bytes. */
const MANY_DIGITS: usize = 64;

/** -1 or 1 by the first numbers that differ. It is 0 if none do, or if the two are not such texts. */
// @inline
export function orderOfVersions(a: u64, b: u64): i32 {
  const left = firstNumberOf(a);
  const right = firstNumberOf(b);
  if (!isDigit(byteAt(left)) || !isDigit(byteAt(right))) return 0;
  const leftCount = countNumbers(left, endOf(a));
  if (leftCount == 0) return 0;
  const rightCount = countNumbers(right, endOf(b));
  return max(leftCount, rightCount) < FEWEST_VERSION_NUMBERS
    ? 0
    : orderOfNumbers(left, endOf(a), right, endOf(b), min(leftCount, rightCount));
}

/** Writes a byte for each text: how many numbers it has, up to `FEWEST_VERSION_NUMBERS`, or 0 if it is no version. */
export function countVersionNumbers(spans: usize, rows: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const span = spanAt(spans, row);
    store<u8>(out + row, min(countNumbers(firstNumberOf(span), endOf(span)), FEWEST_VERSION_NUMBERS));
  }
}

/**
 * Writes texts whose code points are in the order of the versions: each number after its length, and then the version
 * as it is written. Any other text goes after the byte `stray`. They take at most four times the room.
 */
export function writeVersionRanks(spans: usize, rows: usize, stray: u32, text: usize, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const span = spanAt(spans, row);
    const start = text;
    if (lengthOf(span) > 0) {
      const count = countNumbers(firstNumberOf(span), endOf(span));
      text = writeNumbers(firstNumberOf(span), endOf(span), count, text);
      store<u8>(text++, count > 0 ? POINT : stray);
      text = copied(startOf(span), endOf(span), text);
    }
    setSpan(out, row, start, text - start);
  }
}

function writeNumbers(at: usize, end: usize, count: usize, text: usize): usize {
  for (; count > 0; count--, at++) {
    while (at < end && byteAt(at) == ZERO) at++;
    const start = at;
    at = skipDigits(at, end);
    let digits = at - start;
    for (; digits >= MANY_DIGITS; digits -= MANY_DIGITS) store<u8>(text++, usize(ZERO) + MANY_DIGITS);
    store<u8>(text++, usize(ZERO) + digits);
    text = copied(start, at, text);
  }
  return text;
}

// @inline
function copied(at: usize, end: usize, text: usize): usize {
  copyOver(text, at, end - at);
  return text + end - at;
}

// @inline
function firstNumberOf(span: u64): usize {
  return startOf(span) + usize(byteAt(startOf(span)) == LOWER_V);
}

/** How many there are with points between them. It is 0 if they run on into something else, as into a unit. */
function countNumbers(at: usize, end: usize): usize {
  let count: usize = 0;
  for (; at < end; at++) {
    const start = at;
    at = skipDigits(at, end);
    if (at == start) return 0;
    count++;
    if (at < end && byteAt(at) != POINT) return count >= FEWEST_VERSION_NUMBERS && startsSuffix(byteAt(at)) ? count : 0;
  }
  return count;
}

// @inline
function startsSuffix(byte: u32): bool {
  return byte == MINUS || byte == PLUS || byte == COLON || byte == SLASH;
}

function orderOfNumbers(a: usize, aEnd: usize, b: usize, bEnd: usize, count: usize): i32 {
  for (; count > 0; count--, a++, b++) {
    while (a < aEnd && byteAt(a) == ZERO) a++;
    while (b < bEnd && byteAt(b) == ZERO) b++;
    const end = skipDigits(a, aEnd);
    const longer = i32(end - a) - i32(skipDigits(b, bEnd) - b);
    if (longer != 0) return longer < 0 ? -1 : 1;
    for (; a < end; a++, b++) if (byteAt(a) != byteAt(b)) return byteAt(a) < byteAt(b) ? -1 : 1;
  }
  return 0;
}
