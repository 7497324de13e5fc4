// Orders columns of dates, in the layout of columns/dates/dates.ts.
import { isShort } from '../numbers/arithmetic';
import { UNKNOWN } from '../truths/truths';
import { DAY, NO_ZONE, WHOLE_DAY } from './calendar';

// @shared
@unmanaged
export class DateColumn {
  clocks: usize;
  nanos: usize;
  offsets: usize;
}

/** `truths` has three bytes: what to write when `a` is earlier, equal and later. No row stands for a longer period than a day. */
export function compareDates(a: DateColumn, b: DateColumn, rows: usize, truths: u32, out: usize): void {
  const aClocks = a.clocks;
  const bClocks = b.clocks;
  const aOffsets = a.offsets;
  const bOffsets = b.offsets;
  for (let row: usize = 0; row < rows; row++) {
    const aClock = load<f64>(aClocks + (row << 3));
    const bClock = load<f64>(bClocks + (row << 3));
    let gap = aClock - bClock;
    // No two offsets are so far apart.
    if (abs(gap) >= 2 * DAY) {
      store<u8>(out + row, truths >> (u32(gap > 0) << 4));
      continue;
    }
    const aOffset = load<i32>(aOffsets + (row << 2));
    const bOffset = load<i32>(bOffsets + (row << 2));
    if (aOffset == WHOLE_DAY || bOffset == WHOLE_DAY) {
      if (abs(gap) < DAY) gap = floor(aClock / DAY) - floor(bClock / DAY);
    } else {
      if (aOffset < NO_ZONE && bOffset < NO_ZONE) gap += f64(bOffset - aOffset);
      if (gap == 0) gap = f64(load<i32>(a.nanos + (row << 2)) - load<i32>(b.nanos + (row << 2)));
    }
    store<u8>(out + row, isNaN(gap) ? UNKNOWN : truths >> ((u32(gap >= 0) + u32(gap > 0)) << 3));
  }
}

/** Writes microseconds since 1970. Rows for which that is no safe integer are listed; it returns how many. */
export function countMicroseconds(dates: DateColumn, rows: usize, out: usize, list: usize): usize {
  const clocks = dates.clocks;
  const nanos = dates.nanos;
  const offsets = dates.offsets;
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const offset = load<i32>(offsets + (row << 2));
    const fraction = load<u32>(nanos + (row << 2));
    const whole = (load<f64>(clocks + (row << 3)) - f64(offset & -i32(offset < NO_ZONE))) * 1e6;
    const micros = whole + f64(fraction / 1000);
    store<f64>(out + (row << 3), micros);
    if (!isNaN(micros) && (fraction % 1000 != 0 || !isShort(abs(whole) + 1e6)))
      store<usize>(list + (listed++ << 2), row);
  }
  return listed;
}
