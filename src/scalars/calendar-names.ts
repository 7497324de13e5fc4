// Texts that name a part of the calendar without being dates, and that would be out of order as text.
import { MONTHS, yearOf } from './date-fields.js';

/** Texts of one form go by their places. */
export interface CalendarName {
  form: 'weekday' | 'month' | 'day and month' | 'month and year' | 'quarter and year';
  place: number;
}

const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const FORMS = [
  // Mar, Friday, Mar 2024, 03/2024, Q1 2024
  /^(?<part>[a-z]+|q[1-4]|\d\d?)\.?(?:[-/ ]+(?<year>\d{4}))?$/,
  // As a spreadsheet shows a month: Mar-24
  /^(?<part>[a-z]+)-(?<year>\d\d)$/,
  // Mar 5
  /^(?<part>[a-z]+)\.? +(?<day>[0-3]?\d)$/,
  // 2024-3, 2024Q1
  /^(?<year>\d{4})(?:-|[- ]?(?=q))(?<part>q[1-4]|\d\d?)$/,
];

export function readCalendarName(text: string): CalendarName | undefined {
  const bare = text.trim().toLowerCase();
  const fields: Partial<Record<string, string>> = FORMS.find((form) => form.test(bare))?.exec(bare)?.groups ?? {};
  const { part = '', year, day } = fields;
  const named = (names: string[]): number => (part.length < 3 ? -1 : names.findIndex((name) => name.startsWith(part)));
  if (year !== undefined && /^q\d/.test(part))
    return { form: 'quarter and year', place: 4 * yearOf(year) + Number(part[1]) };
  if ((year ?? day) === undefined && named(WEEKDAYS) >= 0) return { form: 'weekday', place: named(WEEKDAYS) };

  const month = year !== undefined && /^\d/.test(part) ? Number(part) - 1 : named(MONTHS);
  if (month < 0 || month >= 12) return undefined;
  if (year !== undefined) return { form: 'month and year', place: 12 * yearOf(year) + month };
  return day === undefined
    ? { form: 'month', place: month }
    : { form: 'day and month', place: 40 * month + Number(day) };
}
