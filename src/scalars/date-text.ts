// Dates as people write them. The kernel reads the all-digit forms; this has the last word.
import { NO_ZONE, startOfDay, WHOLE_DAY, type Moment } from './dates.js';
import type { Fault } from '../base/errors.js';
import { COLUMN_SLOT } from './number-text.js';
import { quoted } from '../base/wording.js';

export type DateOrder = 'dmy' | 'mdy';

/** The named pieces of a written date. `first` and `second` are a day and a month in an order not yet known. */
export type DateFields = Partial<Record<string, string>>;

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

export const ZONE_PATTERN = String.raw`(?<zone>Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?)`;
const SECONDS = String.raw`(?::(?<seconds>\d\d)(?:[.,](?<fraction>\d+))?)?`;
/** An hour stands alone only as in `T13` or `1 PM`. */
const MINUTES = String.raw`(?::(?<minute>\d\d)${SECONDS}|(?<=T\d\d)|(?=\s?[AP]M))`;
const TIME = String.raw`(?:(?:T|,? +)(?<hour>\d\d?)${MINUTES}\s?(?<half>[AP]M)? ?${ZONE_PATTERN}?)?`;
const FORMS = [
  String.raw`(?<year>\d{4})(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<day>\d\d?)`,
  String.raw`(?<first>\d\d?)(?<mark>[-/.])(?<second>\d\d?)\k<mark>(?<year>\d{4})`,
  String.raw`(?:[a-z]{3,9},? )?(?<day>\d\d?)\.?[ -](?<monthName>[a-z]{3,9})\.?,?[ -](?<year>\d{4})`,
  String.raw`(?:[a-z]{3,9},? )?(?<monthName>[a-z]{3,9})\.? +(?<day>\d\d?),? (?<year>\d{4})`,
].map((date) => new RegExp(`^${date}${TIME}$`, 'i'));
const BASIC_ISO = new RegExp(
  String.raw`^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)` +
    String.raw`(?:T(?<hour>\d\d)(?<minute>\d\d)(?<seconds>\d\d)?(?:[.,](?<fraction>\d+))?${ZONE_PATTERN}?)?$`,
);

export function splitDate(text: string): DateFields | undefined {
  const bare = text.trim();
  for (const form of [...FORMS, BASIC_ISO]) {
    const fields = form.exec(bare)?.groups;
    if (fields) return fields;
  }
  return undefined;
}

/** The order that a date shows by itself, as `31/12/2023` does. */
export function orderShown({ first, second }: DateFields): DateOrder | undefined {
  if (Number(first) > 12) return 'dmy';
  return Number(second) > 12 ? 'mdy' : undefined;
}

export function readDate(text: string, order?: DateOrder): Moment | Fault {
  const fields = splitDate(text);
  if (!fields) return notADate(text);
  if (fields.first === undefined) return momentOf(fields) ?? notADate(text);

  const shown = orderShown(fields);
  const hint = '--dates dmy or --dates mdy says which comes first';
  if (order && shown && order !== shown) {
    return { reason: `${quoted(text)} does not fit the ${order} order of this column`, hint };
  }
  if (!order && !shown && Number(fields.first) !== Number(fields.second)) {
    return { reason: `${quoted(text)} reads two ways: day or month may come first`, hint };
  }
  const [day, month] = (order ?? shown) === 'mdy' ? [fields.second, fields.first] : [fields.first, fields.second];
  return momentOf({ ...fields, day, month }) ?? notADate(text);
}

/** Reads a date in a query, where only ISO 8601 with dashes is one. */
export function readIsoDate(text: string): Moment | undefined {
  const fields = /^\d{4}-\d\d-\d\d/.test(text) ? splitDate(text) : undefined;
  return fields && momentOf(fields);
}

function notADate(text: string): Fault {
  return { reason: `${quoted(text)} is not a date`, hint: `date(${COLUMN_SLOT}, format) and epoch() read other forms` };
}

/** The moment that the fields spell, if the calendar and the clock have it. */
export function momentOf(fields: DateFields): Moment | undefined {
  const name = fields.monthName?.toLowerCase();
  const month = name ? MONTHS.findIndex((full) => full.startsWith(name)) + 1 : Number(fields.month ?? 1);
  const midnight = startOfDay(Number(fields.year), month, Number(fields.day ?? 1));
  if (Number.isNaN(midnight)) return undefined;
  if (fields.hour === undefined) return { clock: midnight, nanos: 0, offset: WHOLE_DAY };

  let hour = Number(fields.hour);
  const minute = Number(fields.minute ?? 0);
  const seconds = Number(fields.seconds ?? 0);
  const offset = offsetOf(fields.zone);
  if (hour > (fields.half ? 12 : 23) || minute > 59 || seconds > 59 || Number.isNaN(offset)) return undefined;
  if (fields.half) hour = (hour % 12) + (fields.half.toUpperCase() === 'PM' ? 12 : 0);
  const nanos = Number((fields.fraction ?? '').padEnd(9, '0').slice(0, 9));
  return { clock: midnight + hour * 3600 + minute * 60 + seconds, nanos, offset };
}

function offsetOf(zone: string | undefined): number {
  if (zone === undefined) return NO_ZONE;
  const [, sign, hours = '0', minutes = '0'] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  if (Number(hours) > 23 || Number(minutes) > 59) return NaN;
  return (sign === '-' ? -60 : 60) * (Number(hours) * 60 + Number(minutes));
}
