// Texts that are neither numbers nor dates, and yet have an order that is not that of their code points.
import { BAND_PATTERN, bandPlaces } from './bands.js';
import { COUNTED_PERIODS, readCalendarName, SHORT_MONTHS } from './calendar-names.js';
import { Decimal } from './decimal.js';
import { readNumber, type MarkRule } from './number-text.js';
import { DURATION, SIZE, type Quantity } from './quantities.js';

/** A text's place among others of each form that it has, the likeliest form first. */
export type Places = ReadonlyMap<string, number>;

export const NAME_STARTS = [
  ...'jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun q1 q2 q3 q4 h1 h2 fy'.split(' '),
  ...COUNTED_PERIODS.map((period) => `${period} `),
];
const AFTER_DIGITS = String.raw`:|[-/ ]+\d{4} *$|(?:[-/]|[- ]?[qmw])\d\d? *$|年|[^\d.,]+$|[dhm] ?\d+[hms]| days?,? +\+?\d+:`;
/** Every text that has a place matches this, and few others do. A hash is no number with a unit. */
export const MAY_HAVE_PLACE = new RegExp(
  String.raw`^(?![\da-f]{6,}$) *(?:${NAME_STARTS.join('|')}|pt\d|p\d+d|${BAND_PATTERN}|[-+]?[\d.,]+(?:${AFTER_DIGITS}))`,
  'iu',
);

/** Texts that share one of the first three forms are surely in its order. The last two are what others may mean. */
export const CLOCKS = {
  ofDay: 'clock of a day',
  twoFields: 'clock of 2 fields',
  threeFields: 'clock of 3 fields',
  hoursFirst: 'clock with hours first',
  minutesFirst: 'clock with minutes first',
};

const CLOCK = /^(\d+)(?::([0-5]\d)(?::([0-5]\d))?(\.\d+)?|(?= ?[ap]m)) ?([ap]m)?$/i;
const UNSURE = [CLOCKS.hoursFirst, CLOCKS.minutesFirst, ...Object.values(SHORT_MONTHS)];
const MEASURE = 'measure';
const NO_PLACES: Places = new Map();
/** Such texts repeat, and each takes some microseconds to read. */
const KNOWN: Partial<Record<MarkRule, Map<string, Places>>> = {};
const MOST_KNOWN = 2 ** 16;

export function placesOf(text: string, mark: MarkRule = 'unsettled'): Places {
  const known = (KNOWN[mark] ??= new Map<string, Places>());
  const found = known.get(text);
  if (found || !MAY_HAVE_PLACE.test(text)) return found ?? NO_PLACES;
  if (known.size >= MOST_KNOWN) known.clear();
  const places = readPlaces(text.trim(), mark);
  known.set(text, places);
  return places;
}

function readPlaces(text: string, mark: MarkRule): Places {
  const name = readCalendarName(text);
  // `2024 Mar` is as much a measure as any other number before that word.
  const others =
    name && !/^\d/.test(text) ? [] : (clockPlaces(text) ?? signedClockPlaces(text) ?? measurePlaces(text, mark));
  return new Map(name ? [[name.form, name.place], ...(name.readings ?? others)] : [...others, ...bandPlaces(text)]);
}

/** Whether texts of this form are numbers with a unit, among which a bare number has a place too. */
export function isMeasure(form: string): boolean {
  return form.startsWith(MEASURE);
}

/** What reads the measures of a form, unless they all have one unit. */
export function quantityOf(form: string): Quantity | undefined {
  return form.startsWith(`${MEASURE} of size`) ? SIZE : form === `${MEASURE} of time` ? DURATION : undefined;
}

/** Whether two texts of this form are surely in its order. Beside `1:02:10`, `05:30` may be hours or be minutes. */
export function isSure(form: string): boolean {
  return !UNSURE.includes(form);
}

export function isClock(form: string): boolean {
  return Object.values(CLOCKS).includes(form);
}

function clockPlaces(text: string): [string, number][] | undefined {
  const [, hours, minutes = '0', seconds, fraction = '', half] = CLOCK.exec(text) ?? [];
  if (hours === undefined) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const whole = 3600 * hour + 60 * Number(minutes) + Number(seconds ?? 0);
  const time = whole + Number(fraction);
  const minutesFirst = seconds ? time : whole / 60 + Number(fraction);
  // Only seconds have a fraction, so `59:58.1` is less than an hour.
  if (fraction && !seconds && !half) {
    const alike = [CLOCKS.threeFields, CLOCKS.hoursFirst, CLOCKS.minutesFirst];
    return [[CLOCKS.twoFields, time], ...alike.map((form): [string, number] => [form, minutesFirst])];
  }
  const places: [string, number][] = [];
  if (hour <= 24 && (half || !seconds || hours.length > 1)) places.push([CLOCKS.ofDay, time]);
  if (!half) places.push([seconds ? CLOCKS.threeFields : CLOCKS.twoFields, time]);
  // Python writes a length of time so until it has days.
  if (seconds && !half) places.push([`${MEASURE} of time`, time]);
  places.push([CLOCKS.hoursFirst, time]);
  if (!half) places.push([CLOCKS.minutesFirst, minutesFirst]);
  return places;
}

/** As a balance of hours is written. It is a length of time, and no time of day. */
function signedClockPlaces(text: string): [string, number][] | undefined {
  const places = /^[-+][\d:.]+$/.test(text) ? clockPlaces(text.slice(1)) : undefined;
  const sign = text.startsWith('-') ? -1 : 1;
  return places?.filter(([form]) => form !== CLOCKS.ofDay).map(([form, place]) => [form, sign * place]);
}

function measurePlaces(text: string, mark: MarkRule): [string, number][] {
  const number = readNumber(text, mark, true);
  const [size, duration] = [SIZE, DURATION].map((quantity) => quantity.read(text, mark));
  const places: [string, Decimal][] = [];
  if ('value' in number && number.unit !== '') places.push([`in ${number.unit}`, number.value]);
  // Beside `50M`, `3B` may be billions.
  if (size instanceof Decimal && !/\dB$/.test(text)) places.push(['of size', size]);
  if (size instanceof Decimal && /B$/i.test(text)) places.push(['of size, with B', size]);
  if (duration instanceof Decimal) places.push(['of time', duration]);
  return places.map(([kind, value]) => [`${MEASURE} ${kind}`, value.toNumber()]);
}
