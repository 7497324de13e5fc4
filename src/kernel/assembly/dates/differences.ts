// The time between two columns of dates.
import { isShort } from '../numbers/arithmetic';
import { powerOfTen } from '../numbers/digits';
import { DAY, NO_ZONE, WHOLE_DAY } from './calendar';
import { DateColumn } from './order';

/** The decimal places that the fractions of its seconds need: 0, 3, 6 or 9. */
export function placesOfSeconds(dates: DateColumn, rows: usize): u32 {
  const nanos = dates.nanos;
  let places: u32 = 0;
  for (let row: usize = 0; row < rows; row++) {
    const fraction = load<u32>(nanos + (row << 2));
    if (fraction == 0) continue;
    if (fraction % 1000 != 0) return 9;
    places = max(places, select<u32>(3, 6, fraction % 1_000_000 == 0));
  }
  return places;
}

/**
 * Writes `b - a` in seconds, as units of so many `places`. With `onlyDays`, a date with no time makes it whole days. Rows
 * that are too long for that are listed, and get their whole seconds alone; it returns how many.
 */
export function subtractDates(
  a: DateColumn,
  b: DateColumn,
  rows: usize,
  onlyDays: bool,
  places: u32,
  out: usize,
  list: usize,
): usize {
  const perSecond = f64(powerOfTen(places));
  const nanosInUnit = f64(powerOfTen(9 - places));
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const aClock = load<f64>(a.clocks + (row << 3));
    const bClock = load<f64>(b.clocks + (row << 3));
    const aOffset = load<i32>(a.offsets + (row << 2));
    const bOffset = load<i32>(b.offsets + (row << 2));
    let seconds = bClock - aClock;
    let nanos = load<i32>(b.nanos + (row << 2)) - load<i32>(a.nanos + (row << 2));
    if (aOffset < NO_ZONE && bOffset < NO_ZONE) {
      seconds += f64(aOffset - bOffset);
    } else if (onlyDays && (aOffset == WHOLE_DAY || bOffset == WHOLE_DAY)) {
      seconds = (floor(bClock / DAY) - floor(aClock / DAY)) * DAY;
      nanos = 0;
    }
    const units = seconds * perSecond + (nanos == 0 ? 0 : f64(nanos) / nanosInUnit);
    const fits = isShort(units) || isNaN(units);
    store<f64>(out + (row << 3), fits ? units : seconds);
    if (!fits) store<usize>(list + (listed++ << 2), row);
  }
  return listed;
}
