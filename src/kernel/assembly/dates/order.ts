// Orders columns of dates, in the layout of columns/dates/dates.ts.
import { leave, limbsAt, markLong, markMissing, NumberColumn } from '../numbers/column';
import { writeLimbs } from '../numbers/limbs';
import { UNKNOWN } from '../truths/truths';
import { DAY, NO_ZONE, WHOLE_DAY } from './calendar';

/** So many are short as microseconds, and fit a word as nanoseconds. */
const MOST_SECONDS: f64 = 9e9;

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

/** Writes the seconds since 1970 to a result whose scale is 6. It leaves the rows that are centuries away. */
export function countSeconds(dates: DateColumn, result: NumberColumn): void {
  const clocks = dates.clocks;
  const nanos = dates.nanos;
  const offsets = dates.offsets;
  const units = result.units;
  for (let row: usize = 0, rows = result.rows; row < rows; row++) {
    const offset = load<i32>(offsets + (row << 2));
    const fraction = load<u32>(nanos + (row << 2));
    const seconds = load<f64>(clocks + (row << 3)) - f64(offset & -i32(offset < NO_ZONE));
    if (u32(abs(seconds) < MOST_SECONDS) & u32(fraction % 1000 == 0)) {
      store<f64>(units + (row << 3), seconds * 1e6 + f64(fraction / 1000));
    } else if (abs(seconds) < MOST_SECONDS) {
      const all = i64(seconds) * 1_000_000_000 + i64(fraction);
      writeLimbs(limbsAt(result, row), abs(all), 9, all < 0 ? -1 : 1);
      markLong(result, row);
    } else if (isNaN(seconds)) markMissing(result, row);
    else leave(result, row);
  }
}
