// Reads the labels of periods, as kagg prints them: `2024-03`, `2024-Q1`, `2024-W09` and `2024-03-01T13`.
import { MINUS } from '../memory/bytes';
import { itemAt } from '../selection/selection';
import { daysOf, NO_ZONE, weekdayOf } from './calendar';
import { addDay, addDays, addTime, at, beginCell, DateParse, end, endCell, NO_FIELD } from './fields';
import { readOneOrTwoDigits, readPair, readYear, setOffset, take } from './fields';
import { Grain } from './print';

/** Takes the listed cells that are labels, and writes the grain of each to `grains`. */
export function parseLabels(parse: DateParse, grains: usize): void {
  const count = parse.listed;
  parse.listed = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(parse.list, i);
    beginCell(parse.spans, row);
    const grain = readLabel();
    endCell(parse, row, grain != Grain.Second);
    if (at == end) store<u8>(grains + row, grain);
  }
}

/** Returns `Grain.Second` if there is none. */
function readLabel(): Grain {
  const year = readYear();
  if (year - 1 >= 9999 || !take(MINUS)) return Grain.Second;
  if (take(0x51)) return at + 1 == end && addDay(year, 3 * readOneOrTwoDigits() - 2, 1) ? Grain.Quarter : Grain.Second;
  if (take(0x57)) return addWeek(year, readPair()) ? Grain.Week : Grain.Second;
  const month = readPair();
  if (at == end) return addDay(year, month, 1) ? Grain.Month : Grain.Second;
  if (!take(MINUS) || !addDay(year, month, readPair()) || !take(0x54)) return Grain.Second;
  setOffset(NO_ZONE);
  return addTime(readPair(), 0, 0, NO_FIELD) ? Grain.Hour : Grain.Second;
}

/** The first ISO week is the one with 4 January in it, and a week belongs to the year of its Thursday. */
function addWeek(year: u32, week: u32): bool {
  const fourth = daysOf(year, 1, 4);
  const monday = fourth - i32(weekdayOf(fourth)) + 7 * (i32(week) - 1);
  addDays(monday);
  return week > 0 && year < 9999 && monday + 3 < daysOf(year + 1, 1, 1);
}
