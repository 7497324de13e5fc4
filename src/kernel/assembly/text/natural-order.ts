// Picks the few pairs of texts whose natural order may differ from that of their bytes. See scalars/natural-order.ts.
import { byteAt, COLON, isDigit, lengthOf, MINUS, POINT, SPACE, spanAt, startOf, ZERO } from '../memory/bytes';
import { clockNanos, readClock } from './clocks';
import { orderOfVersions } from './versions';

const LONGEST: usize = 24;
const LAST_OPENING: u32 = 0x39;
const HOURS_AND_MINUTES: u64 = 0xffffffffff;
/** `00:00:00`, and the bits that all its like share. */
const CLOCK_SHAPE: u64 = 0x30303a30303a3030;
const CLOCK_BITS: u64 = 0xf0f0fff0f0fff0f0;

/**
 * Lists those pairs, and returns how many. `initials` has a word for each letter, with a bit for each letter that follows
 * it in a name. For two versions, or clocks of one form, it writes the truth itself: `orders` has a byte for less, equal
 * and greater.
 */
export function listOddlyOrdered(
  left: usize,
  right: usize,
  rows: usize,
  initials: usize,
  orders: u32,
  truths: usize,
  out: usize,
): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const a = spanAt(left, row);
    const b = spanAt(right, row);
    const order = orderOfVersions(a, b);
    if (order != 0) {
      store<u8>(truths + row, orders >> ((1 + order) << 3));
      continue;
    }
    if (!(mayHavePlace(a, initials) & mayHavePlace(b, initials))) continue;
    const first = paddedClock(a);
    const second = paddedClock(b);
    if (first != 0 && second != 0 && (u8(first) == 0) == (u8(second) == 0))
      store<u8>(truths + row, orders >> ((1 + i32(first > second) - i32(first < second)) << 3));
    else if (!areInOrder(a, b) && !settlesClocks(a, b, orders, truths + row)) store<usize>(out + (listed++ << 2), row);
  }
  return listed;
}

function settlesClocks(a: u64, b: u64, orders: u32, truth: usize): bool {
  const forms = readClock(a);
  const first = clockNanos;
  if (forms == 0 || (forms & readClock(b)) == 0) return false;
  store<u8>(truth, orders >> ((1 + i32(first > clockNanos) - i32(first < clockNanos)) << 3));
  return true;
}

/** The bytes of `09:05` or `09:05:30`, highest first, from a text that may lack the first zero. For any other text, 0. */
// @inline
function paddedClock(span: u64): u64 {
  const lacking = u64(byteAt(startOf(span) + 1) == COLON);
  const length = u64(lengthOf(span)) + lacking;
  const kept = select<u64>(HOURS_AND_MINUTES, u64.MAX_VALUE, length == 5);
  const word = ((load<u64>(startOf(span)) << (lacking << 3)) | (lacking * ZERO)) & kept;
  const isClock = u32((word & CLOCK_BITS) == (CLOCK_SHAPE & kept)) & (u32(length == 5) | u32(length == 8));
  return bswap<u64>(word) & -u64(isClock);
}

/** It is short, and starts as a number or a name does. */
// @inline
function mayHavePlace(span: u64, initials: usize): u32 {
  const first = byteAt(startOf(span));
  const isName = (load<u32>(initials + ((first & 31) << 2)) >> byteAt(startOf(span) + 1)) & 1;
  return u32(lengthOf(span) - 1 < LONGEST) & (u32(first - SPACE <= LAST_OPENING - SPACE) | isName);
}

/** Labels such as `2024-03` are, and clocks such as `09:00`, but for `09:00` beside `09:00:00`. */
// @inline
function areInOrder(a: u64, b: u64): bool {
  const isAsLong = lengthOf(a) == lengthOf(b);
  if (isAsLong && lengthOf(a) > 5 && isIsoLabel(a) && isIsoLabel(b) && letterOf(a) == letterOf(b)) return true;
  if (!isTimeOfDay(a) || !isTimeOfDay(b)) return false;
  return isAsLong || ((load<u64>(startOf(a)) ^ load<u64>(startOf(b))) & HOURS_AND_MINUTES) != 0;
}

// @inline
function isIsoLabel(span: u64): bool {
  return byteAt(startOf(span) + 4) == MINUS && isDigit(byteAt(startOf(span) + lengthOf(span) - 1));
}

/** The `Q` or `W` of a label, or 0. */
// @inline
function letterOf(span: u64): u32 {
  const byte = byteAt(startOf(span) + 5);
  return select<u32>(0, byte, isDigit(byte));
}

// @inline
function isTimeOfDay(span: u64): bool {
  const start = startOf(span);
  const hours: u32 = 10 * (byteAt(start) - ZERO) + byteAt(start + 1) - ZERO;
  const hasMinutes = lengthOf(span) == 5 || (lengthOf(span) > 5 && byteAt(start + 5) != POINT);
  return hasMinutes && byteAt(start + 2) == COLON && hours <= 24 && isDigit(byteAt(start + lengthOf(span) - 1));
}
