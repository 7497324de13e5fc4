// Picks the few pairs of texts whose natural order may differ from that of their bytes. See scalars/natural-order.ts.
import { byteAt, COLON, isDigit, lengthOf, MINUS, SPACE, spanAt, startOf, ZERO } from '../memory/bytes';

const LONGEST: usize = 24;
const LAST_OPENING: u32 = 0x39;
const HOURS_AND_MINUTES: u64 = 0xffffffffff;

/** `initials` has a word for each letter, with a bit for each letter that follows it in a name. Returns how many it lists. */
export function listOddlyOrdered(left: usize, right: usize, rows: usize, initials: usize, out: usize): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const a = spanAt(left, row);
    const b = spanAt(right, row);
    if (!(mayHavePlace(a, initials) & mayHavePlace(b, initials)) || areInOrder(a, b)) continue;
    store<usize>(out + (listed++ << 2), row);
  }
  return listed;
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
  if (isAsLong && lengthOf(a) > 5 && byteAt(startOf(a) + 4) == MINUS && byteAt(startOf(b) + 4) == MINUS) return true;
  if (!isTimeOfDay(a) || !isTimeOfDay(b)) return false;
  return isAsLong || ((load<u64>(startOf(a)) ^ load<u64>(startOf(b))) & HOURS_AND_MINUTES) != 0;
}

// @inline
function isTimeOfDay(span: u64): bool {
  const start = startOf(span);
  const hours = 10 * (byteAt(start) - ZERO) + byteAt(start + 1) - ZERO;
  return (
    lengthOf(span) >= 5 && byteAt(start + 2) == COLON && hours <= 24 && isDigit(byteAt(start + lengthOf(span) - 1))
  );
}
