// Texts that are neither numbers nor dates, and yet have an order that is not that of their code points.
import { readCalendarName } from './calendar-names.js';
import { Decimal } from './decimal.js';
import { marksThatFit, readNumber, splitNumber } from './number-text.js';
import { READERS } from './quantities.js';

/** A text's place among others of each form that it has, the likeliest form first. */
export type Places = ReadonlyMap<string, number>;

/** Every text that has a place matches this, and few others do. */
export const MAY_HAVE_PLACE =
  /^ *(?:(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun|q\d)|[-+]?[\d.,]+(?::|[-/ ]+\d{4} *$|[^\d.,]+$|[dhm] ?\d+[hms]))/iu;

/** Two of these can be told apart only by someone who knows their units. */
export const UNKNOWN_MEASURE = 'measure';

const CLOCK = /^(\d+):([0-5]\d)(?::([0-5]\d))?(\.\d+)? ?([ap]m)?$/i;
const NO_PLACES: Places = new Map();

export function placesOf(text: string): Places {
  if (!MAY_HAVE_PLACE.test(text)) return NO_PLACES;
  const name = readCalendarName(text);
  return new Map(name ? [[name.form, name.place]] : (clockPlaces(text.trim()) ?? measurePlaces(text.trim())));
}

/** Beside `1:02:10`, `59:30` is likelier to be minutes and seconds than a time of day. */
function clockPlaces(text: string): [string, number][] | undefined {
  const [, hours, minutes, seconds, fraction = '0', half] = CLOCK.exec(text) ?? [];
  if (hours === undefined) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const time = 3600 * hour + 60 * Number(minutes) + Number(seconds ?? 0);
  const ofDay: [string, number] = ['time of day', time + Number(fraction)];
  return half ? [ofDay] : [['stopwatch', (seconds ? time : time / 60) + Number(fraction)], ofDay];
}

function measurePlaces(text: string): [string, number][] {
  const parts = splitNumber(text);
  const [mark = 'point'] = parts ? marksThatFit(parts.digits) : [];
  const number = readNumber(text, mark, true);
  const places: [string, number][] = [];
  if ('value' in number && number.unit !== '') places.push([`unit ${number.unit}`, number.value.toNumber()]);
  for (const { name, quantity } of READERS) {
    const size = quantity.read(text, mark);
    if (size instanceof Decimal) places.push([name, size.toNumber()]);
  }
  // Without a blank, as in `9A`, it may be a code.
  return places.length > 0 && /\d \D+$/.test(text) ? [...places, [UNKNOWN_MEASURE, NaN]] : places;
}
