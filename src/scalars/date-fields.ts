import type { DateFields } from './date-forms.js';
import { DAY, HOUR, NO_ZONE, startOfDay, WHOLE_DAY, type Moment } from './dates.js';

export const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
/** The hours east of UTC of the zones that RFC 5322 names. */
const MAIL_ZONES: Partial<Record<string, number>> = {
  EDT: -4,
  EST: -5,
  CDT: -5,
  CST: -6,
  MDT: -6,
  MST: -7,
  PDT: -7,
  PST: -8,
};

/** The moment that the fields spell, if the calendar and the clock have it. */
export function momentOf(fields: DateFields): Moment | undefined {
  const name = fields.monthName?.toLowerCase();
  const month = name ? MONTHS.findIndex((full) => full.startsWith(name)) + 1 : Number(fields.month ?? 1);
  const midnight = startOfDay(yearOf(fields.year!), month, Number(fields.day ?? 1));
  if (Number.isNaN(midnight)) return undefined;
  if (fields.hour === undefined) return { clock: midnight, nanos: 0, offset: WHOLE_DAY };

  const offset = offsetOf(fields.zone);
  // No place is so far west, so `14:00-15:30` is a span of time.
  if (fields.seconds === undefined && offset <= -13 * HOUR) return undefined;
  const nanos = Number((fields.fraction ?? '').padEnd(9, '0').slice(0, 9));
  const time = timeOf(fields, offset);
  const isPastMidnight = time === DAY && (nanos > 0 || midnight === startOfDay(9999, 12, 31));
  return time <= DAY && !isPastMidnight && !Number.isNaN(offset)
    ? { clock: midnight + time, nanos, offset }
    : undefined;
}

/** As in POSIX, 69 to 99 are in the twentieth century. */
function yearOf(digits: string): number {
  const year = Number(digits);
  return digits.length > 2 ? year : year + (year >= 69 ? 1900 : 2000);
}

/** The seconds since midnight, or NaN. A leap second counts as the second before it, and so stays in its day. */
function timeOf(fields: DateFields, offset: number): number {
  const { half } = fields;
  const [hour, minute, seconds] = [fields.hour, fields.minute, fields.seconds].map((digits) => Number(digits ?? 0));
  if ((half && hour > 12) || minute > 59) return NaN;
  const start = (half ? (hour % 12) + (/p/i.test(half) ? 12 : 0) : hour) * HOUR + minute * 60;
  const mayLeap = offset === NO_ZONE ? minute === 59 : (start + 60 - offset) % DAY === 0;
  return seconds < 60 ? start + seconds : seconds === 60 && mayLeap ? start + 59 : NaN;
}

function offsetOf(zone: string | undefined): number {
  if (zone === undefined) return NO_ZONE;
  const [, sign, hours = '0', minutes = '0'] = /([+-])(\d\d?):?(\d\d)?/.exec(zone) ?? [];
  if (!sign) return HOUR * (MAIL_ZONES[zone.toUpperCase()] ?? 0);
  if (Number(hours) > 23 || Number(minutes) > 59) return NaN;
  return (sign === '-' ? -60 : 60) * (Number(hours) * 60 + Number(minutes));
}
