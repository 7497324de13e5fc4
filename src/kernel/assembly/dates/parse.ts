// Parses a column of dates in their common forms. Other cells are listed for TypeScript, so this may be stricter than
// scalars/date-text.ts but never more lenient.
import { byteAt, COLON, COMMA, isDigit, isLetter, MINUS, POINT, SLASH, SPACE } from '../memory/bytes';
import { nonDigits, valuesAt } from '../numbers/digits';
import { mayBeDay, parseDays } from './days';
import { addDay, advance, at, beginCell, DateParse, end, endCell, fullYear, NO_FIELD, peek } from './fields';
import { readOneOrTwoDigits, readPair, readYear, readZone, take, trimCell } from './fields';
import { mayBeTimestamp, parseTimestamps } from './iso';
import { DAY_SIGNS, MONTH_SIGNS, readMonthName, takeOrdinal, takeUnit, YEAR_SIGNS } from './names';
import { readClock, readCompactTime, readDottedTime, readRest, readTime } from './times';

// @shared
const enum DayOrder {
  Unsettled,
  DayFirst,
  MonthFirst,
  YearFirst,
}

export function parseDates(parse: DateParse, order: DayOrder): void {
  const spans = parse.spans;
  const rows = parse.rows;
  for (let row: usize = 0; row < rows; row++) {
    if (mayBeTimestamp(spans, row)) row = parseTimestamps(parse, row);
    else if (mayBeDay(spans, row)) row = parseDays(parse, row);
    if (row == rows) break;
    beginCell(spans, row);
    const isYearFirst = u32(nonDigits(valuesAt(at))) == 0 && readYearFirst();
    endCell(parse, row, isYearFirst ? readRest() : readOtherForm(spans, row, order));
  }
}

/** Adds to the three u32 at `counts` the cells whose numbers fit each settled `DayOrder`. */
export function countOrders(spans: usize, rows: usize, counts: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    beginCell(spans, row);
    while (take(SPACE));
    if (!readThreeNumbers()) continue;
    for (let order = DayOrder.DayFirst, count = counts; order <= DayOrder.YearFirst; order++, count += 4) {
      // A day that its month lacks is a slip, and no sign of another order.
      if (putInOrder(order) && month - 1 < 12 && day - 1 < 31) store<u32>(count, load<u32>(count) + 1);
    }
  }
}

// @inline
function isDateMark(byte: u32): bool {
  return byte - MINUS <= SLASH - MINUS;
}

/** The eight digits are brought into one word and read as four pairs. */
// @inline
function readYearFirst(): bool {
  const values = valuesAt(at);
  const digits = (values & 0xffffffff) | ((values >> 8) & 0xffff00000000) | (valuesAt(at + 8) << 48);
  const pairs = ((digits * 2561) >> 8) & 0x00ff00ff00ff00ff;
  const mark = byteAt(at + 4);
  const isWrong = u32(nonDigits(digits) != 0) | u32(!isDateMark(mark)) | (byteAt(at + 7) ^ mark);
  advance(10);
  if (isWrong) return false;
  return addDay(u32(pairs & 0xff) * 100 + u32((pairs >> 16) & 0xff), u32(pairs >> 32) & 0xff, u32(pairs >> 48));
}

// The day that is being read in another form.
let year: u32 = 0;
let month: u32 = 0;
let day: u32 = 0;

function readOtherForm(spans: usize, row: usize, order: DayOrder): bool {
  beginCell(spans, row);
  trimCell();
  let fits: bool;
  if (u32(nonDigits(valuesAt(at))) == 0) fits = readFromYear();
  else if (isLetter(peek())) fits = readFromName();
  else if (isLetter(byteAt(at + 2)) && isLetter(byteAt(at + 4)) && isDigit(byteAt(at + 5))) fits = readJoinedName();
  else if (isLetter(byteAt(at + 2)) || isLetter(byteAt(at + 3))) fits = readDayAndName();
  else fits = order != DayOrder.Unsettled && readThreeNumbers() && putInOrder(order) && readRest();
  return fits && addDay(year, month, day);
}

/** `2024/3/1`, `2024-Mar-01` or `20240301T100503Z`. */
function readFromYear(): bool {
  year = readYear();
  const mark = peek();
  if (isDateMark(mark) && take(mark)) {
    month = isLetter(peek()) ? readMonthName() : readOneOrTwoDigits();
    if (!take(mark)) return false;
    day = readOneOrTwoDigits();
    return readRest();
  }
  if (takeUnit(YEAR_SIGNS)) return readEastAsian();
  month = readPair();
  day = readPair();
  return at >= end || readCompactTime();
}

/** What follows the year in `2024年3月1日` and `2024년 3월 1일`. */
function readEastAsian(): bool {
  take(SPACE);
  month = readOneOrTwoDigits();
  if (!takeUnit(MONTH_SIGNS)) return false;
  take(SPACE);
  day = readOneOrTwoDigits();
  if (!takeUnit(DAY_SIGNS)) return false;
  if (at >= end) return true;
  take(SPACE);
  return readTime();
}

// What `readThreeNumbers` has read. The last has two digits, or four if it `isLong`.
let first: u32 = 0;
let second: u32 = 0;
let third: u32 = 0;
let isFirstPair = false;
let isLong = false;

/** `1/3/2024` or `24-03-01`. */
// @inline
function readThreeNumbers(): bool {
  const start = at;
  first = readOneOrTwoDigits();
  isFirstPair = at == start + 2;
  const mark = peek();
  if (!isDateMark(mark) || !take(mark)) return false;
  second = readOneOrTwoDigits();
  if (!take(mark)) return false;
  third = readPair();
  isLong = isDigit(peek());
  if (isLong) third = third * 100 + readPair();
  return at <= end && !isDigit(peek());
}

// @inline
function putInOrder(order: DayOrder): bool {
  month = order == DayOrder.MonthFirst ? first : second;
  day = order == DayOrder.MonthFirst ? second : order == DayOrder.DayFirst ? first : third;
  year = isLong ? third : fullYear(order == DayOrder.YearFirst ? first : third);
  return year < NO_FIELD && (order != DayOrder.YearFirst || (isFirstPair && !isLong));
}

/** `1st Mar 2024`, `23-Jan-15` or, as in web logs, `17/May/2015:10:05:03 +0000`. */
function readDayAndName(): bool {
  day = readOneOrTwoDigits();
  const isOrdinal = takeOrdinal();
  const mark = peek();
  if ((mark != SPACE && mark != MINUS && mark != SLASH) || !take(mark)) return false;
  month = readMonthName();
  if (!take(mark)) return false;
  const pair = readPair();
  year = isDigit(peek()) ? pair * 100 + readPair() : fullYear(pair);
  const isOracles = mark == MINUS && !isOrdinal && byteAt(at + 3) == POINT;
  if (isOracles && take(SPACE)) return readDottedTime();
  return take(COLON) ? readTime() : readRest();
}

/** As SAS writes: `01MAR2024:10:05:03`. */
function readJoinedName(): bool {
  day = readOneOrTwoDigits();
  const start = at;
  month = readMonthName();
  if (at != start + 3) return false;
  year = readYear();
  return at >= end || ((take(COLON) || take(SPACE)) && readTime());
}

/** `Mar 1, 2024` or, as git writes, `Mar 1 10:05:03 2024 +0100`. Any form with a month's name may follow a weekday. */
function readFromName(): bool {
  const start = at;
  month = readMonthName();
  if (month == NO_FIELD) {
    if (at - start < 3 || at - start > 9) return false;
    take(COMMA);
    if (!take(SPACE)) return false;
    if (isDigit(peek())) return readDayAndName();
    month = readMonthName();
  }
  if (!take(SPACE)) return false;
  take(SPACE);
  day = readOneOrTwoDigits();
  const isOrdinal = takeOrdinal();
  const hasComma = take(COMMA);
  if (!take(SPACE)) return false;
  if (isOrdinal || hasComma || byteAt(at + 2) != COLON) {
    year = readYear();
    return readRest();
  }
  if (!readClock() || !take(SPACE)) return false;
  const isZoneFirst = !isDigit(peek());
  if (isZoneFirst && !(readZone() && take(SPACE))) return false;
  year = readYear();
  return at == end || (!isZoneFirst && take(SPACE) && readZone());
}
