// Days since 1970, to and from the Gregorian calendar. Years are counted from March, so that the leap day comes last.
import { byteAt } from '../memory/bytes';

/** In place of an offset: a time with no zone. */
// @shared
export const NO_ZONE = 1_000_000;
/** In place of an offset: a date with no time, which means that whole day. */
// @shared
export const WHOLE_DAY = 1_000_001;
export const DAY = 86_400;

const MONTH_LENGTHS = memory.data<u8>([0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]);
const DAYS_FROM_MARCH = memory.data<u16>([0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275]);
/** The calendar repeats after 400 years. Counting starts one such era before the year 0, so that nothing is negative. */
const ERA_DAYS: u32 = 146_097;
const DAYS_BEFORE_1970: u32 = 719_468 + ERA_DAYS;

// @inline
export function isInCalendar(year: u32, month: u32, day: u32): bool {
  if (year - 1 >= 9999) return false;
  if (month - 1 >= 12) return false;
  if (day - 1 >= byteAt(MONTH_LENGTHS + month)) return false;
  if (month * 32 + day != 2 * 32 + 29) return true;
  return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

// @inline
export function daysOf(year: u32, month: u32, day: u32): i32 {
  const years = year + 400 - u32(month <= 2);
  const centuries = (years * 5243) >> 19;
  const march = years * 365 + (years >> 2) - centuries + (centuries >> 2);
  return i32(march + load<u16>(DAYS_FROM_MARCH + (month << 1)) + day - 1 - DAYS_BEFORE_1970);
}

// What `splitDays` has found.
export let civilYear: u32 = 0;
export let civilMonth: u32 = 0;
export let civilDay: u32 = 0;

// @inline
export function splitDays(days: i32): void {
  // In quarters of a day, every century is as long as the next, and so is every year within one.
  const quarters = 4 * (u32(days) + DAYS_BEFORE_1970) + 3;
  // Each product and shift divides: by the quarters of a century, of a year, by 153 and by 5.
  const centuries = u32((u64(quarters) * 30_103_606) >> 42);
  const inCentury = (quarters - centuries * ERA_DAYS) | 3;
  const years = u32((u64(inCentury) * 2_939_745) >> 32);
  const inYear = (inCentury - years * 1461) >> 2;
  const fromMarch = ((5 * inYear + 2) * 6854) >> 20;
  const isEarly = u32(fromMarch >= 10);
  civilYear = 100 * centuries + years + isEarly - 400;
  civilMonth = fromMarch + 3 - 12 * isEarly;
  civilDay = inYear - (((153 * fromMarch + 2) * 13_108) >> 16) + 1;
}

/** From 0 for Monday. */
// @inline
export function weekdayOf(days: i32): u32 {
  return (u32(days) + DAYS_BEFORE_1970 + 2) % 7;
}

// @inline
export function dayOfClock(clock: f64): i32 {
  return i32(floor(clock / DAY));
}

/** Writes the number of months from the year 0 to each clock. */
export function countMonths(clocks: usize, rows: usize, out: usize): void {
  for (let at: usize = 0; at < rows << 3; at += 8) {
    const clock = load<f64>(clocks + at);
    splitDays(dayOfClock(clock));
    store<f64>(out + at, isNaN(clock) ? NaN : f64(civilYear * 12 + civilMonth - 1));
  }
}
