// Texts that name a part of the calendar without being dates, and that would be out of order as text.
import { MONTHS } from './date-fields.js';

/** Texts of one form go by their places. */
export interface CalendarName {
  form: string;
  place: number;
}

const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const FORMS = [
  // Mar, Friday, Mar 2024, 03/2024, Q1 2024
  String.raw`(?<part>[a-z]+|q[1-4]|\d\d?)\.?(?:[-/ ]+${YEAR})?`,
  // 2024-3, 2024Q1
  String.raw`${YEAR}(?:-|[- ]?(?=q))(?<part>q[1-4]|\d\d?)`,
  // Mar 5
  String.raw`(?<part>[a-z]+)\.? +(?<day>[0-3]?\d)`,
  // Mar-24, whose number may be a year or a day
  String.raw`(?<part>[a-z]+)-(?<either>\d\d)`,
].map((form) => new RegExp(`^${form}$`));

export function readCalendarName(text: string): CalendarName | undefined {
  const bare = text.trim().toLowerCase();
  const fields: Partial<Record<string, string>> = FORMS.find((form) => form.test(bare))?.exec(bare)?.groups ?? {};
  const { part = '', year, day, either } = fields;
  const named = (names: string[]): number => (part.length < 3 ? -1 : names.findIndex((name) => name.startsWith(part)));
  if (year && /^q\d/.test(part)) return { form: 'quarter and year', place: 4 * Number(year) + Number(part[1]) };
  if (!(year ?? day ?? either) && named(WEEKDAYS) >= 0) return { form: 'weekday', place: named(WEEKDAYS) };

  const month = year && /^\d/.test(part) ? Number(part) - 1 : named(MONTHS);
  if (month < 0 || month >= 12) return undefined;
  if (year) return { form: 'month and year', place: 12 * Number(year) + month };
  if (day) return { form: 'month and day', place: 40 * month + Number(day) };
  return { form: either ? `month and ${either}` : 'month', place: month };
}
