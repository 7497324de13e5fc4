// Prints dates, and the labels of their periods, as ISO 8601. Missing rows are empty.
import { byteAt, COLON, MINUS, PLUS, POINT, setSpan, ZERO } from '../memory/bytes';
import { civilDay, civilMonth, civilYear, DAY, dayOfClock, daysOf, NO_ZONE } from './calendar';
import { splitDays, weekdayOf, WHOLE_DAY } from './calendar';

/** How much of a date a label tells, from the most to the least. */
// @shared
export const enum Grain {
  Second,
  Minute,
  Hour,
  Day,
  Weekday,
  Week,
  Month,
  Quarter,
  Year,
}

/** The room that each row has. */
// @shared
export const DATE_ROOM: usize = 40;
/** Mon to Sun, as words of four bytes. */
const WEEKDAYS = memory.data<u32>([0x6e6f4d, 0x657554, 0x646557, 0x756854, 0x697246, 0x746153, 0x6e7553]);

/** The label of a day that was lately asked for. Its text, of 11 bytes at most, lies in the first fields. */
@unmanaged
class DayLabel {
  head: u64;
  middle: u16;
  last: u8;
  length: u8;
  /** The day and the grain, which is never 0. */
  subject: i32;
}

const KNOWN_DAYS = 8192;
const DAY_LABELS = memory.data(KNOWN_DAYS << 4, 16);

/** Labels each clock by the start of its bucket. Buckets are `width` seconds wide, and one starts at `origin`. */
export function labelClocks(
  clocks: usize,
  rows: usize,
  grain: Grain,
  width: f64,
  origin: f64,
  text: usize,
  out: usize,
): void {
  let labelled: f64 = NaN;
  let start = text;
  for (let row: usize = 0; row < rows; row++) {
    const clock = origin + floor((load<f64>(clocks + (row << 3)) - origin) / width) * width;
    if (clock != labelled) {
      labelled = clock;
      start = text;
      if (!isNaN(clock)) text = writeLabel(text, clock, grain);
    }
    setSpan(out, row, start, text - start);
  }
}

/** `grains` is 0 if no row was read from a label. */
export function printDates(
  clocks: usize,
  nanos: usize,
  offsets: usize,
  grains: usize,
  rows: usize,
  text: usize,
  out: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    const clock = load<f64>(clocks + (row << 3));
    const offset = load<i32>(offsets + (row << 2));
    const start = text;
    if (!isNaN(clock) && offset == WHOLE_DAY) {
      text = writeLabel(text, clock, max<Grain>(Grain.Day, grains == 0 ? 0 : byteAt(grains + row)));
    } else if (!isNaN(clock)) {
      text = writeFraction(writeLabel(text, clock, Grain.Second), load<u32>(nanos + (row << 2)));
      text = writeOffset(text, offset);
    }
    setSpan(out, row, start, text - start);
  }
}

// @inline
function writeLabel(at: usize, clock: f64, grain: Grain): usize {
  const days = dayOfClock(clock);
  const dayGrain = max<Grain>(grain, Grain.Day);
  const known = changetype<DayLabel>(DAY_LABELS + (((days + dayGrain * 2731) & (KNOWN_DAYS - 1)) << 4));
  if (known.subject != days * 16 + dayGrain) {
    known.length = u8(writeDay(changetype<usize>(known), days, dayGrain) - changetype<usize>(known));
    known.subject = days * 16 + dayGrain;
  }
  v128.store(at, v128.load(changetype<usize>(known)));
  at += known.length;
  return grain >= Grain.Day ? at : writeTime(at, 0x54, u32(clock - f64(days) * DAY), grain);
}

function writeDay(at: usize, days: i32, grain: Grain): usize {
  if (grain == Grain.Weekday) {
    store<u32>(at, load<u32>(WEEKDAYS + (weekdayOf(days) << 2)));
    return at + 3;
  }
  // An ISO week belongs to the year of its Thursday.
  if (grain == Grain.Week) days += 3 - weekdayOf(days);
  splitDays(days);
  // A zone can move the last hours of 9999 past it.
  if (civilYear >= 10_000) store<u8>(at++, ZERO + 1);
  at = writePair(writePair(at, (civilYear / 100) % 100), civilYear % 100);
  if (grain == Grain.Year) return at;
  store<u8>(at++, MINUS);
  if (grain == Grain.Week) return writeField(at, 0x57, u32(days - daysOf(civilYear, 1, 1)) / 7 + 1);
  if (grain == Grain.Quarter) {
    store<u16>(at, 0x51 | ((ZERO + (civilMonth + 2) / 3) << 8));
    return at + 2;
  }
  at = writePair(at, civilMonth);
  if (grain == Grain.Month) return at;
  return writeField(at, MINUS, civilDay);
}

// @inline
function writeTime(at: usize, mark: u32, seconds: u32, grain: Grain): usize {
  const minutes = u32((u64(seconds) * 139_811) >> 23);
  const hours = (minutes * 2185) >> 17;
  at = writeField(at, mark, hours);
  if (grain <= Grain.Minute) at = writeField(at, COLON, minutes - hours * 60);
  return grain == Grain.Second ? writeField(at, COLON, seconds - minutes * 60) : at;
}

/** Three, six or nine digits. */
function writeFraction(at: usize, nanos: u32): usize {
  if (nanos != 0) store<u8>(at++, POINT);
  for (; nanos != 0; nanos = (nanos % 1_000_000) * 1000) {
    const digits = nanos / 1_000_000;
    at = writeField(at, ZERO + digits / 100, digits % 100);
  }
  return at;
}

function writeOffset(at: usize, offset: i32): usize {
  if (offset == NO_ZONE) return at;
  if (offset != 0) {
    return writeTime(at, offset < 0 ? MINUS : PLUS, abs(offset), offset % 60 == 0 ? Grain.Minute : Grain.Second);
  }
  store<u8>(at, 0x5a);
  return at + 1;
}

// @inline
function writeField(at: usize, mark: u32, value: u32): usize {
  store<u8>(at, mark);
  return writePair(at + 1, value);
}

// @inline
function writePair(at: usize, value: u32): usize {
  const tens = (value * 103) >> 10;
  store<u16>(at, 0x3030 + tens + ((value - tens * 10) << 8));
  return at + 2;
}
