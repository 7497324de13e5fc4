// Reads clock times such as `9:05`, `6:47.823` and `10:27:48 PM`. It may be stricter than scalars/natural-order.ts.
import { byteAt, COLON, endOf, isDigit, POINT, SPACE, spanAt, startOf, ZERO } from '../memory/bytes';
import { powerOfTen } from '../numbers/digits';

/** The forms of which two clocks must share one to be surely in order, as bits. */
// @shared
export const enum ClockForm {
  OfDay = 1,
  TwoFields = 2,
  ThreeFields = 4,
}

/** What `readClock` has read, with its first field taken for hours. */
export let clockNanos: f64 = 0;

/** Writes the nanoseconds of each clock that has this form, and NaN for any other text. */
export function placeClocks(spans: usize, rows: usize, form: ClockForm, out: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const hasForm = (readClock(spanAt(spans, row)) & form) != 0;
    store<f64>(out + (row << 3), hasForm ? clockNanos : NaN);
  }
}

/** Returns the forms that it has. */
export function readClock(span: u64): u32 {
  const end = endOf(span);
  let at = startOf(span);
  let hours: u32 = 0;
  for (; at < end && at < startOf(span) + 3 && isDigit(byteAt(at)); at++) hours = hours * 10 + (byteAt(at) - ZERO);
  const hourDigits = at - startOf(span);
  const minutes = fieldAt(at, end);
  if (hourDigits == 0 || minutes < 0) return 0;
  const seconds = fieldAt((at += 3), end);
  if (seconds >= 0) at += 3;

  let nanos: u64 = 0;
  const hasFraction = at + 1 < end && byteAt(at) == POINT && isDigit(byteAt(at + 1));
  if (hasFraction) {
    const last = ++at + 9;
    for (; at < min(end, last) && isDigit(byteAt(at)); at++) nanos = nanos * 10 + (byteAt(at) - ZERO);
    nanos *= powerOfTen(last - at);
  }
  const hasHalf = at < end;
  if (hasHalf) {
    at += usize(byteAt(at) == SPACE);
    const half = load<u16>(at) | 0x2020;
    if (at + 2 != end || (half != 0x6d61 && half != 0x6d70)) return 0;
    hours = (hours % 12) + (half == 0x6d70 ? 12 : 0);
  }
  clockNanos = f64(3600 * hours + 60 * minutes + max(seconds, 0)) * 1e9 + f64(nanos);
  const isOfDay = hours <= 24 && (hasHalf || (seconds < 0 ? !hasFraction : hourDigits > 1));
  return (isOfDay ? ClockForm.OfDay : 0) | (hasHalf ? 0 : seconds < 0 ? ClockForm.TwoFields : ClockForm.ThreeFields);
}

/** The value of a colon and two digits below 60, or -1. */
// @inline
function fieldAt(at: usize, end: usize): i32 {
  const tens = byteAt(at + 1) - ZERO;
  const isField = at + 3 <= end && byteAt(at) == COLON && tens <= 5 && isDigit(byteAt(at + 2));
  return isField ? 10 * tens + (byteAt(at + 2) - ZERO) : -1;
}
