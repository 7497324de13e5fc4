import { Grain, NO_ZONE, WHOLE_DAY } from '../kernel/bindings.generated.js';

export { Grain, NO_ZONE, WHOLE_DAY };
export const HOUR = 3600;
export const DAY = 86_400;
export const WEEK = 7 * DAY;
/** 1970 began on a Thursday, and weeks begin on Mondays. */
export const FIRST_MONDAY = 4 * DAY;

export interface Moment {
  /** Whole seconds since 1970 on the written clock. */
  clock: number;
  nanos: number;
  /** Seconds east of UTC, `NO_ZONE` or `WHOLE_DAY`. */
  offset: number;
  /** For the label of an hour, week, month or quarter, which the clock is the start of: which of these it is. */
  grain?: Grain;
}

/** The clock at the start of a day, or NaN if the calendar has no such day. */
export function startOfDay(year: number, month: number, day: number): number {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() / 1000 : NaN;
}

/** The clock at the start of a month, counted from the first of the year 0. */
export function startOfMonth(months: number): number {
  return startOfDay(Math.floor(months / 12), (months % 12) + 1, 1);
}

/** `2024-03-01T13:05:09`, or a prefix of it. */
export function clockText(clock: number, length = 19): string {
  return new Date(clock * 1000).toISOString().slice(0, length);
}

export function isoText({ clock, nanos, offset }: Moment): string {
  if (offset === WHOLE_DAY) return clockText(clock, 10);
  const fraction =
    nanos === 0
      ? ''
      : `.${String(nanos)
          .padStart(9, '0')
          .replace(/(000)+$/, '')}`;
  return clockText(clock) + fraction + zoneText(offset);
}

export function zoneText(offset: number): string {
  if (offset === NO_ZONE) return '';
  if (offset === 0) return 'Z';
  return (offset < 0 ? '-' : '+') + clockText(Math.abs(offset), offset % 60 === 0 ? 16 : 19).slice(11);
}
