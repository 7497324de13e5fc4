// Parses a column of dates by the steps of a format. It never goes back, and lists the cells for which that might
// have helped, so it may be stricter than scalars/date-format.ts but never more lenient.
import { byteAt, isDigit, SPACE } from '../memory/bytes';
import { NO_ZONE, WHOLE_DAY } from './calendar';
import { addDay, addTime, at, beginCell, DateParse, end, endCell, fullYear, NO_FIELD } from './fields';
import { readFraction, readHalf, readOneOrTwoDigits, readPair, readYear, readZone, setOffset, take } from './fields';
import { readMonthName, readName } from './names';

/** A step is one byte. `Literal` is followed by the byte that it stands for. */
// @shared
const enum DateStep {
  End,
  Literal,
  TwoDigitsNext,
  Year,
  ShortYear,
  Month,
  MonthName,
  Day,
  Weekday,
  Hour,
  Minute,
  Second,
  Fraction,
  Half,
  Zone,
}

export function parseFormat(parse: DateParse, steps: usize): void {
  for (let row: usize = 0; row < parse.rows; row++) {
    beginCell(parse.spans, row);
    const isTrimmed = at < end && byteAt(at) > SPACE && byteAt(end - 1) > SPACE;
    endCell(parse, row, isTrimmed && follow(steps));
  }
}

function follow(steps: usize): bool {
  let year = NO_FIELD;
  let month: u32 = 1;
  let day: u32 = 1;
  let hour: u32 = 0;
  let minute: u32 = 0;
  let second: u32 = 0;
  let half = NO_FIELD;
  let hasTime = false;
  let fits = true;
  setOffset(NO_ZONE);
  for (let step = byteAt(steps); fits && step != DateStep.End; step = byteAt(++steps)) {
    switch (step) {
      case DateStep.Literal:
        fits = take(byteAt(++steps));
        break;
      case DateStep.TwoDigitsNext:
        fits = at + 1 < end && isDigit(byteAt(at)) && isDigit(byteAt(at + 1));
        break;
      case DateStep.Year:
        year = readYear();
        break;
      case DateStep.ShortYear:
        year = fullYear(readPair());
        break;
      case DateStep.Month:
        month = readOneOrTwoDigits();
        break;
      case DateStep.MonthName:
        month = readMonthName();
        break;
      case DateStep.Day:
        take(SPACE);
        day = readOneOrTwoDigits();
        break;
      case DateStep.Weekday:
        fits = readName();
        break;
      case DateStep.Hour:
        hour = readOneOrTwoDigits();
        hasTime = true;
        break;
      case DateStep.Minute:
        minute = readOneOrTwoDigits();
        break;
      case DateStep.Second:
        second = readOneOrTwoDigits();
        break;
      case DateStep.Fraction:
        fits = readFraction();
        break;
      case DateStep.Half:
        half = readHalf();
        fits = half != NO_FIELD;
        break;
      default:
        fits = readZone();
    }
    if (at > end) return false;
  }
  if (!hasTime) setOffset(WHOLE_DAY);
  return fits && addDay(year, month, day) && addTime(hour, minute, second, half);
}
