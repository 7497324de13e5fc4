// Reads a written date. The kernel reads the common forms; this has the last word.
import type { Fault } from '../base/errors.js';
import { quoted } from '../base/wording.js';
import { momentOf } from './date-fields.js';
import { fieldsOf, type DateFields } from './date-forms.js';
import { Grain, type Moment } from './dates.js';
import { COLUMN_SLOT } from './number-text.js';
import { readPeriodLabel } from './period-labels.js';

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** The fields of a text that looks like a date by itself, as the version `1.2.10` and the code `20-45-77` do not. */
export function splitDate(text: string): DateFields | undefined {
  const fields = fieldsOf(text);
  if (fields?.third?.length !== 2) return fields;
  const isVersion = fields.mark === '.' && fields.hour === undefined && text.trim().length < 'dd.mm.yy'.length;
  return isVersion || ordersThatFit(fields).length === 0 ? undefined : fields;
}

export function readDate(text: string, columnOrder?: DateOrder): Moment | Fault {
  const fields = fieldsOf(text);
  if (!fields) return readPeriodLabel(text) ?? notADate(text);
  if (fields.first === undefined) return withGrain(momentOf(fields), fields) ?? notADate(text);

  // Where the year is plainly last, ymd says nothing of the day and the month.
  const order = columnOrder === 'ymd' && fields.third!.length > 2 ? undefined : columnOrder;
  const fitting = ordersThatFit(fields);
  if (fitting.length === 0) return notADate(text);
  const hint = `${fitting.map((each) => `--dates ${each}`).join(' or ')} says which comes first`;
  if (order && !fitting.includes(order)) {
    return {
      reason: `${quoted(text)} does not fit the ${order} order of this column`,
      hint: ORDER_HINT,
      maybeSound: true,
    };
  }
  const readings = (order ? [order] : fitting).map((each) => momentOf(inOrder(fields, each)));
  if (readings.some((reading) => reading?.clock !== readings[0]?.clock)) {
    const first = fitting.map((each) => FIRST_FIELDS[each]).join(' or ');
    return {
      reason: `${quoted(text)} reads ${fitting.length > 2 ? 'three' : 'two'} ways: ${first} may come first`,
      hint,
      isFatal: true,
    };
  }
  return readings[0] ?? notADate(text);
}

const FIRST_FIELDS = { dmy: 'day', mdy: 'month', ymd: 'year' };
const ORDER_HINT = '--dates dmy, mdy or ymd gives the order of every column, and date(x, format) that of one';

/** The one order that a date fits, as `31/12/2023` does. */
export function orderShown(fields: DateFields): DateOrder | undefined {
  const fitting = fields.first === undefined ? [] : ordersThatFit(fields);
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** Reads a date in a query, where only ISO 8601 with dashes is one. */
export function readIsoDate(text: string): Moment | undefined {
  const fields = /^\d{4}-\d\d-\d\d/.test(text) ? fieldsOf(text) : undefined;
  return fields && momentOf(fields);
}

/** An hour alone, as in `2024-03-01T13`, is the label of that hour. */
function withGrain(moment: Moment | undefined, { hour, minute, half }: DateFields): Moment | undefined {
  return moment && hour && !minute && !half ? { ...moment, grain: Grain.Hour } : moment;
}

function inOrder(fields: DateFields, order: DateOrder): DateFields {
  const numbers = [fields.first, fields.second, fields.third];
  const [year, month, day] = [...'ymd'].map((letter) => numbers[order.indexOf(letter)]);
  return { ...fields, year, month, day };
}

/** A day that its month lacks is a slip, and no sign of another order. */
function ordersThatFit(fields: DateFields): DateOrder[] {
  const isWithin = (digits: string, most: number): boolean =>
    digits.length <= 2 && Number(digits) >= 1 && Number(digits) <= most;
  return DATE_ORDERS.filter((order) => {
    const { year, month, day } = inOrder(fields, order);
    return year!.length >= 2 && isWithin(month!, 12) && isWithin(day!, 31);
  });
}

/** By how many digits a time of this century has. */
const EPOCHS: Partial<Record<number, string>> = { 10: 'epoch', 13: 'epoch_ms', 16: 'epoch_us', 19: 'epoch_ns' };

/** From 1982 to 2064. */
const SHEET_DAY = /^[3-5]\d{4}(?:\.\d+)?$/;
/** Its end can be no offset, for the space before it or for its size. */
const SPAN_OF_TIME = /\d[ T]\d\d?:\d\d ?-(?: \d\d?|1[3-9]|2\d):\d\d$/;
const HOUR_STAMP = /^(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d[0-2]\d$/;

/** For a time that ends as `10:05 PST` does. Several places share such a name. */
export function zoneNameAdvice(text: string, column: string): Pick<Fault, 'hint' | 'maybeSound'> | undefined {
  if (!/:\d\d(?: ?[AP]M)? (?!GMT)[A-Z]{2,4}T$/.test(text)) return undefined;
  const clock = `regex_replace(${column}, ' [A-Z]+T$', '')`;
  return {
    hint: `a zone's abbreviation may mean several offsets; ${clock} is the written clock alone, and with ' +09:00' or such in place of '' the moment that --tz needs`,
    maybeSound: true,
  };
}

const CLOCK_ALONE = /^\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?$/i;

function notADate(text: string): Fault {
  const advice = zoneNameAdvice(text, COLUMN_SLOT);
  if (advice) return { reason: `${quoted(text)} is not a date`, ...advice };
  if (SPAN_OF_TIME.test(text))
    return {
      reason: `${quoted(text)} is a span of time, not a date with an offset`,
      hint: `extract(${COLUMN_SLOT}, '(.*)-') is its start`,
      isFatal: true,
    };
  const epoch = EPOCHS[/^(\d+)(?:\.\d+)?$/.exec(text)?.[1].length ?? 0];
  const ofHour = HOUR_STAMP.test(text) ? `date(${COLUMN_SLOT}, '%Y%m%d%H') reads it as a day and an hour; ` : '';
  if (epoch)
    return {
      reason: `${quoted(text)} is not a date`,
      hint: `${ofHour}${epoch}(${COLUMN_SLOT}) reads it as a time since 1970`,
      maybeSound: true,
    };
  if (SHEET_DAY.test(text))
    return {
      reason: `${quoted(text)} is not a date`,
      hint: `epoch(round((${COLUMN_SLOT} - 25569) * 86400)) reads a spreadsheet's number of a day, without --tz`,
    };
  if (CLOCK_ALONE.test(text))
    return {
      reason: `${quoted(text)} is a time with no date`,
      hint: `date(concat('2024-01-01 ', ${COLUMN_SLOT})) gives it one, and concat(DAY, ' ', ${COLUMN_SLOT}) that of a column DAY`,
    };
  const asNumber = /^-?[\d.]+$/.test(text) ? `, and number(${COLUMN_SLOT}) reads numbers` : '';
  return {
    reason: `${quoted(text)} is not a date`,
    hint: `date(${COLUMN_SLOT}, format) and epoch() read other forms${asNumber}`,
    word: text,
  };
}
