// A sheet stores numbers, dates and times alike as doubles. Only a cell's format tells them apart.
import { DAY, isoText, NO_ZONE, WHOLE_DAY } from '../../scalars/dates.js';
import { Decimal } from '../../scalars/decimal.js';
import { SHEET } from './sheet-limits.js';

export type Showing = 'number' | 'day' | 'moment' | 'time' | 'duration';

/** The formats that a workbook need not define, by the ranges of their ids. Those from 27 on are East Asian and Thai. */
const BUILT_IN: [first: number, last: number, Showing][] = [
  [14, 17, 'day'],
  [18, 21, 'time'],
  [22, 22, 'moment'],
  [32, 35, 'time'],
  [27, 36, 'day'],
  [46, 46, 'duration'],
  [45, 47, 'time'],
  [50, 58, 'day'],
  [71, 81, 'day'],
];

/** The serial number of 1970-01-01. */
const EPOCHS = { 1900: 25_569, 1904: 24_107 };
/** Excel has a 29 February 1900, so the days before it are numbered one too low. */
const FIRST_TRUE_DAY = 61;
const LAST_DAY = 2_932_896;
/** What is shown as a time alone is a length of time, unless it is so long that it must have a date. */
const LONGEST_DURATION = 1000;

export function showingOf(id: number, code?: string): Showing {
  if (code === undefined) return BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? 'number';
  const fields = code.replace(/"[^"]*"|[\\_*].|\[(?!h+\]|m+\]|s+\])[^\]]*\]|general|am\/pm|e[-+]/gi, '').split(';')[0];
  if (fields.includes('[')) return 'duration';
  // With no hour or second beside it, an m is a month.
  if (!/[hs]/i.test(fields)) return /[dmy]/i.test(fields) && !/[0#?]/.test(fields) ? 'day' : 'number';
  return /[dy]|mmm/i.test(fields) ? 'moment' : /[#?]|^0/.test(fields) ? 'number' : 'time';
}

/** In plain digits, of which a sheet shows 15. The rest is the noise of binary arithmetic. */
export function numberText(stored: string): string {
  if (stored.length <= SHEET.digits && /^-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?$/.test(stored)) return stored;
  const value = Number(stored);
  return Number.isFinite(value) ? Decimal.parse(value.toPrecision(SHEET.digits)).toString() : stored;
}

/** ISO 8601, to the millisecond; or undefined if no date has this number. */
export function timeText(serial: number, showing: Showing, is1904: boolean): string | undefined {
  const isLength = showing === 'duration' || (showing === 'time' && Math.abs(serial) < LONGEST_DURATION);
  if (isLength || (serial >= 0 && serial < 1 && !is1904)) return lengthText(serial);
  const days = is1904 ? serial - EPOCHS[1904] : serial - EPOCHS[1900] + Number(serial > 0 && serial < FIRST_TRUE_DAY);
  if (!(days > -EPOCHS[1900] * 20 && days < LAST_DAY + 1)) return undefined;
  const millis = Math.round(days * DAY * 1000);
  const clock = Math.floor(millis / 1000);
  const isWholeDay = showing === 'day' && millis % (DAY * 1000) === 0;
  return isoText({ clock, nanos: (millis - clock * 1000) * 1e6, offset: isWholeDay ? WHOLE_DAY : NO_ZONE });
}

function lengthText(days: number): string | undefined {
  const millis = Math.round(Math.abs(days) * DAY * 1000);
  if (!Number.isSafeInteger(millis)) return undefined;
  const hours = String(Math.floor(millis / 3_600_000)).padStart(2, '0');
  const rest = new Date(millis % 3_600_000).toISOString().slice(13, millis % 1000 === 0 ? 19 : 23);
  return `${days < 0 ? '-' : ''}${hours}${rest}`;
}
