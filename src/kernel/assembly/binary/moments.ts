// Reads a column of binary dates or timestamps into the layout of columns/dates/dates.ts.
import { spanLength, spanStart } from '../memory/bytes';

const DAY: i64 = 86_400;
const BILLION: i64 = 1_000_000_000;
/** The Julian day of 1970-01-01. */
// @shared
export const EPOCH_DAY: i64 = 2_440_588;
/** The first clocks of the years 0 and 10000. */
const EARLIEST: i64 = -62_167_219_200;
const TOO_LATE: i64 = 253_402_300_800;

/**
 * Four bytes are days since 1970, eight are ticks since then, and twelve are nanoseconds and a Julian day. It lists
 * the rows whose year has more than four digits, and returns how many.
 */
export function decodeMoments(
  spans: usize,
  rows: usize,
  ticksPerSecond: u32,
  clocks: usize,
  nanos: usize,
  list: usize,
): usize {
  const nanosPerTick = BILLION / ticksPerSecond;
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    const length = spanLength(spans, row);
    let clock = i64(load<i32>(start)) * DAY;
    let ticks: i64 = 0;
    if (length > 4) {
      clock = load<i64>(start) / ticksPerSecond;
      ticks = load<i64>(start) - clock * ticksPerSecond;
      if (length == 12) clock += (i64(load<i32>(start, 8)) - EPOCH_DAY) * DAY;
      clock -= i64(ticks < 0);
      if (ticks < 0) ticks += ticksPerSecond;
    }
    const isFar = length > 0 && (clock < EARLIEST || clock >= TOO_LATE);
    if (isFar) store<usize>(list + (listed++ << 2), row);
    store<f64>(clocks + (row << 3), length == 0 || isFar ? NaN : f64(clock));
    store<i32>(nanos + (row << 2), i32(ticks * nanosPerTick));
  }
  return listed;
}
