// The tier of the date parser for days as programs write them, `2024-03-01`.
import { byteAt, lengthOf, MINUS, spanAt, startOf, ZERO } from '../memory/bytes';
import { nonDigits, valuesAt } from '../numbers/digits';
import { DAY, daysOf, isInCalendar, WHOLE_DAY } from './calendar';
import { DateParse } from './fields';

const DAY_LENGTH: usize = 10;
const MARK_BYTES: u64 = 0xff0000ff00000000;
const MARKS: u64 = u64(MINUS ^ ZERO) * 0x0100000100000000;

// @inline
export function mayBeDay(spans: usize, row: usize): bool {
  return lengthOf(spanAt(spans, row)) == DAY_LENGTH && byteAt(startOf(spanAt(spans, row)) + 4) == MINUS;
}

/** Parses from `row` on, and returns the first row that is of another form. */
export function parseDays(parse: DateParse, row: usize): usize {
  const spans = parse.spans;
  const rows = parse.rows;
  const clocks = parse.clocks;
  const nanos = parse.nanos;
  const offsets = parse.offsets;
  do {
    const span = spanAt(spans, row);
    // The eight digits are brought into one word and read as four pairs.
    const values = valuesAt(startOf(span));
    const digits = (values & 0xffffffff) | ((values >> 8) & 0xffff00000000) | (valuesAt(startOf(span) + 8) << 48);
    const pairs = (digits * 2561) >> 8;
    const year = u32(pairs & 0xff) * 100 + u32((pairs >> 16) & 0xff);
    const month = u32(pairs >> 32) & 0xff;
    const day = u32(pairs >> 48) & 0xff;
    const faults = nonDigits(digits) | ((values & MARK_BYTES) ^ MARKS) | u64(lengthOf(span) ^ DAY_LENGTH);
    store<f64>(clocks + (row << 3), f64(daysOf(year, month & 15, day)) * DAY);
    store<i32>(nanos + (row << 2), 0);
    store<i32>(offsets + (row << 2), WHOLE_DAY);
    if (faults != 0) break;
    if (!isInCalendar(year, month, day)) break;
  } while (++row < rows);
  return row;
}
