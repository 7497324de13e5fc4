import { DAY, FIRST_MONDAY, Grain, startOfDay, WEEK, WHOLE_DAY, type Moment } from './dates.js';

/** The source of a regex for what follows the year and its dash in a label. */
export const AFTER_YEAR = String.raw`(?:0[1-9]|1[0-2]|Q[1-4]|W[0-5]\d)`;

/** Reads `2024-03`, `2024-Q1` or `2024-W09` as the start of that period. */
export function readPeriodLabel(text: string): Moment | undefined {
  const [, year, letter = '', count] = /^(\d{4})-(W(?=\d\d)|Q(?=\d$)|(?=\d\d))(\d\d?)$/i.exec(text.trim()) ?? [];
  const [grain, clock] = startOf(Number(year), letter.toUpperCase(), Number(count));
  return Number.isNaN(clock) ? undefined : { clock, nanos: 0, offset: WHOLE_DAY, grain };
}

function startOf(year: number, letter: string, count: number): [Grain, number] {
  if (letter === '') return [Grain.Month, startOfDay(year, count, 1)];
  if (letter === 'Q') return [Grain.Quarter, startOfDay(year, 3 * count - 2, 1)];
  // The first ISO week is the one with 4 January in it, and a week belongs to the year of its Thursday.
  const monday = FIRST_MONDAY + (Math.floor((startOfDay(year, 1, 4) - FIRST_MONDAY) / WEEK) + count - 1) * WEEK;
  return [Grain.Week, count > 0 && monday + 3 * DAY < startOfDay(year + 1, 1, 1) ? monday : NaN];
}

/** By their first days. Each row of a comparison asks. */
const [MONTH_ENDS, QUARTER_ENDS] = [new Map<number, number>(), new Map<number, number>()];

/** The last day, counted from 1970, of the period that starts at `clock`. */
export function lastDayOf(clock: number, grain: number): number {
  const day = Math.floor(clock / DAY);
  if (grain < Grain.Week) return day;
  if (grain === Grain.Week) return day + 6;
  const [known, months] = grain === Grain.Month ? [MONTH_ENDS, 1] : [QUARTER_ENDS, 3];
  if (!known.has(day)) {
    const date = new Date(clock * 1000);
    known.set(day, date.setUTCMonth(date.getUTCMonth() + months, 0) / 1000 / DAY);
  }
  return known.get(day)!;
}
