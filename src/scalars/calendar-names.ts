// Texts that name a part of the calendar without being dates, and that would be out of order as text.
import { MONTHS } from './date-fields.js';

/** Texts of one form go by their places. */
export interface CalendarName {
  form: string;
  place: number;
}

const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');

/** Reads `Mar`, `Friday`, `Mar 2024`, `03/2024` and `Q1 2024`. */
export function readCalendarName(text: string): CalendarName | undefined {
  const [, part = '', year] = /^([a-z]+|q[1-4]|\d\d?)\.?(?:[-/ ]+(\d{4}))?$/.exec(text.trim().toLowerCase()) ?? [];
  const named = (names: string[]): number => (part.length < 3 ? -1 : names.findIndex((name) => name.startsWith(part)));
  if (year === undefined) {
    if (named(WEEKDAYS) >= 0) return { form: 'day of a week', place: named(WEEKDAYS) };
    return named(MONTHS) >= 0 ? { form: 'month of a year', place: named(MONTHS) } : undefined;
  }
  if (/^q\d/.test(part)) return { form: 'quarter and year', place: 4 * Number(year) + Number(part[1]) };
  const month = /^\d/.test(part) ? Number(part) - 1 : named(MONTHS);
  return month >= 0 && month < 12 ? { form: 'month and year', place: 12 * Number(year) + month } : undefined;
}
