// Texts that name a part of the calendar without being dates, and that would be out of order as text.
import { MONTHS } from './date-fields.js';

/** Texts of one form go by their places. */
export interface CalendarName {
  form: string;
  place: number;
  hasYear?: boolean;
  /** For `Mar-24`: its places if the number is a year, and if it is a day. */
  readings?: [string, number][];
}

/** Such a text may end in a clock, whose seconds add to its place. */
export const MONTH_AND_DAY = 'month and day';

export const SHORT_MONTHS = { ofYear: 'month of a short year', withDay: 'month with a day' };

const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const FORMS = [
  // Mar, Friday, Mar 2024, 03/2024, Q1 2024, H1 2024
  String.raw`(?<part>[a-z]+|q[1-4]|h[12]|\d\d?)\.?(?:(?:[-/ ]+|(?<=[a-z]{3}))${YEAR})?`,
  // 2024-3, 2024/3, 2024Q1, 2024 Mar
  String.raw`${YEAR}(?:[-/]|[- ]?(?=[a-z]))(?<part>q[1-4]|\d\d?|[a-z]+)`,
  // 2024M3, as statistical offices write it
  String.raw`${YEAR}[- ]?m(?<part>\d\d?)`,
  String.raw`${YEAR}年(?<part>\d\d?)月`,
  // Mar 5, and syslog's Mar  5 10:05:03
  String.raw`(?<part>[a-z]+)\.? +(?<day>[0-3]?\d)(?: (?<time>\d\d:\d\d:\d\d))?`,
  // Mar-24, whose number may be a year or a day
  String.raw`(?<part>[a-z]+)(?:-| ?')(?<either>\d\d)`,
].map((form) => new RegExp(`^${form}$`));

/** What is counted off in `Week 9`. Any other word may start a code, which goes by its code points. */
export const COUNTED_PERIODS = 'day week wk kw cw sprint month period year round'.split(' ');
const COUNTED = new RegExp(String.raw`^(${COUNTED_PERIODS.join('|')}) (\d{1,4})$`);
const ORDINAL = /^(\d{1,4})(?:st|nd|rd|th)$/;
const ISO_WEEK = new RegExp(String.raw`^${YEAR}[- ]?w(5[0-3]|[0-4]?\d)$`);
const FISCAL = /^(?=.*q([1-4]))(?=.*fy ?(\d+))(?:q\d[- ]?fy ?\d+|fy ?\d+[- ]?q\d)$/;

export function isDottedMonth(text: string): boolean {
  return /^(?:0[1-9]|1[0-2])\.(?:19|20)\d\d$/.test(text);
}

export function readCalendarName(text: string): CalendarName | undefined {
  const bare = text.trim().toLowerCase();
  const [, period, count] = COUNTED.exec(bare) ?? [];
  if (period) return { form: `${period} and count`, place: Number(count) };
  if (ORDINAL.test(bare)) return { form: 'ordinal and count', place: parseInt(bare) };
  const [, year, week] = ISO_WEEK.exec(bare) ?? [];
  if (week) return { form: 'week and year', place: 54 * Number(year) + Number(week), hasYear: true };
  const [, quarter, fiscalYear] = FISCAL.exec(bare) ?? [];
  if (quarter)
    return {
      form: `quarter and year of ${fiscalYear.length} digits`,
      place: 4 * Number(fiscalYear) + Number(quarter),
      hasYear: true,
    };
  return readNamedPart(bare);
}

/** The usual ways to write the week, the month or the quarter of a year that a text names. */
export function spellingsOfPeriod(text: string): string[] {
  const { form, place = 0 } = readCalendarName(text) ?? {};
  if (form === 'quarter and year') {
    const [year, quarter] = [Math.floor((place - 1) / 4), `Q${((place - 1) % 4) + 1}`];
    return ['-', ' ', ''].flatMap((gap) => [`${year}${gap}${quarter}`, `${quarter}${gap}${year}`]);
  }
  if (form === 'week and year') return [`${Math.floor(place / 54)}-W${String(place % 54).padStart(2, '0')}`];
  if (form !== 'month and year') return [];
  const [year, month] = [Math.floor(place / 12), MONTHS[place % 12]];
  const name = month[0].toUpperCase() + month.slice(1);
  const digits = String((place % 12) + 1).padStart(2, '0');
  const named = [name, name.slice(0, 3), name.slice(0, 3).toUpperCase()].flatMap((own) => [
    `${own} ${year}`,
    `${own}-${year}`,
  ]);
  return [...named, `${year}-${digits}`, `${year}/${digits}`, `${digits}/${year}`, `${year}M${digits}`];
}

function readNamedPart(bare: string): CalendarName | undefined {
  const fields: Partial<Record<string, string>> = FORMS.find((form) => form.test(bare))?.exec(bare)?.groups ?? {};
  const { part = '', year, day, time = '', either } = fields;
  const named = (names: string[]): number => (part.length < 3 ? -1 : names.findIndex((name) => name.startsWith(part)));
  if (year && /^q\d/.test(part))
    return { form: 'quarter and year', place: 4 * Number(year) + Number(part[1]), hasYear: true };
  if (year && /^h\d/.test(part))
    return { form: 'half and year', place: 2 * Number(year) + Number(part[1]), hasYear: true };
  if (!(year ?? day ?? either) && named(WEEKDAYS) >= 0) return { form: 'weekday', place: named(WEEKDAYS) };

  const month = year && /^\d/.test(part) ? Number(part) - 1 : named(MONTHS);
  if (month < 0 || month >= 12) return undefined;
  if (year) return { form: 'month and year', place: 12 * Number(year) + month, hasYear: true };
  const seconds = time.split(':').reduce((sum, field) => 60 * sum + Number(field), 0);
  if (day) return { form: MONTH_AND_DAY, place: 1e6 * (40 * month + Number(day)) + seconds };
  if (!either) return { form: 'month', place: month };
  const readings: [string, number][] = [
    [SHORT_MONTHS.ofYear, 12 * ((Number(either) + 31) % 100) + month],
    [SHORT_MONTHS.withDay, 31 * month + Number(either)],
  ];
  const mayBeDay = bare.includes('-') && Number(either) >= 1 && Number(either) <= 31;
  return { form: `month and ${either}`, place: month, readings: readings.slice(0, mayBeDay ? 2 : 1) };
}
