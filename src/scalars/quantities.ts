// Durations in seconds and sizes in bytes. The kernel reads the common forms; this has the last word.
import type { Fault } from '../base/errors.js';
import { quoted } from '../base/wording.js';
import { Decimal } from './decimal.js';
import { COLUMN_SLOT, readNumber, type MarkRule } from './number-text.js';
import { sizeUnits, timeUnits, type Units } from './quantity-units.js';

export interface Quantity {
  units: () => Units;
  /** Whether it is written as a clock, or in several units at once. */
  isTime: boolean;
  read: (text: string, mark: MarkRule) => Decimal | Fault;
}

const NUMBER = String.raw`(?:\d(?:[\d.,]*\d)?|[.,]\d+)(?:[eE][+-]?\d+)?`;
const TERM = new RegExp(String.raw`(${NUMBER})\s*([a-zA-Zµμ]*)(?:,? and |,? +)?`, 'gy');
const CLOCK = /^(?:(\d+)(?:-| days?,? +\+?))?(\d+):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$/;
/** Without the fraction, these might as well be hours and minutes. */
const STOPWATCH = /^()()(\d+):([0-5]\d[.,]\d+)$/;
const ISO = /^P(?=.*\d)(?:([\d.,]+)W)?(?:([\d.,]+)D)?(?:T(?=\d)(?:([\d.,]+)H)?(?:([\d.,]+)M)?(?:([\d.,]+)S)?)?$/;
/** A fraction of a byte is no size, as in `1.2B`. */
const BILLIONS = /[.,](?:[1-9]\d?|0[1-9])B$/i;
/** Past this, no text is a quantity. */
const MAX_LENGTH = 200;

type Term = [digits: string | undefined, worth: Decimal | undefined];

function totalOf(terms: Term[], mark: MarkRule): Decimal | Fault {
  let total = Decimal.ZERO;
  for (const [digits, worth] of terms) {
    const reading = digits ? readNumber(digits, mark) : undefined;
    if (reading && 'reason' in reading) return reading;
    if (reading) total = total.plus(reading.value.times(worth!));
  }
  return total;
}

/** Numbers with ever smaller units that make up the whole text, or one number alone. */
function termsOf(text: string, units: Units): Term[] | undefined {
  const found = [...text.matchAll(TERM)];
  if (found.length === 0 || found.map(([whole]) => whole).join('') !== text) return undefined;
  if (found.length === 1 && found[0][2] === '') return [[found[0][1], Decimal.ONE]];
  // A short name changes its meaning with its case: M may be months.
  const worths = found.map(([, , name]) => units.get(name.length > 2 && !units.has(name) ? name.toLowerCase() : name));
  const isFalling = worths.every((worth, index) => worth && (index === 0 || worth.compare(worths[index - 1]!) < 0));
  return isFalling ? found.map(([, digits], index) => [digits, worths[index]]) : undefined;
}

/** The fields of a clock or of ISO 8601 take either decimal mark. */
function fixedFormOf(text: string, isNegative: boolean): Decimal | Fault | undefined {
  const fields = CLOCK.exec(text) ?? STOPWATCH.exec(text) ?? ISO.exec(text);
  // In Python's "-1 day, 23:00:00" and pandas' "-1 days +23:00:00" the sign is that of the days alone.
  const signsDays = isNegative && text.includes('day');
  if (signsDays && !/days?(?:,| +\+)/.test(text)) return undefined;
  const worthOf = (name: string): Decimal => {
    const worth = timeUnits().get(name)!;
    return signsDays && name !== 'd' ? worth.negated() : worth;
  };
  const worths = [...'wdhms'].slice(1 - (fields?.length ?? 0)).map(worthOf);
  const terms = fields?.slice(1).map((digits, index): Term => [digits?.replace(',', '.'), worths[index]]);
  return terms && totalOf(terms, 'point');
}

function quantity(units: Quantity['units'], isTime: boolean, refusal: (text: string) => Fault): Quantity {
  function read(text: string, mark: MarkRule): Decimal | Fault {
    if (text.length > MAX_LENGTH) return refusal(text);
    const [, sign, size] = /^([+-]?)(.*)$/s.exec(text.trim())!;
    const terms = termsOf(size, units());
    const isPlain = terms && (isTime || (terms.length === 1 && !BILLIONS.test(size)));
    const total = isPlain ? totalOf(terms, mark) : isTime ? fixedFormOf(size, sign === '-') : undefined;
    return total instanceof Decimal && sign === '-' ? total.negated() : (total ?? refusal(text));
  }
  return { units, isTime, read };
}

const TWO_FIELDS = /^\s*[+-]?\d+:[0-5]\d\s*$/;
const TWO_FIELDS_HINT = `duration(concat(${COLUMN_SLOT}, '.0')) reads minutes first, and duration(concat(${COLUMN_SLOT}, ':00')) hours`;

export const DURATION = quantity(timeUnits, true, (text) =>
  TWO_FIELDS.test(text)
    ? {
        reason: `${quoted(text)} reads two ways: as minutes and seconds, or as hours and minutes`,
        hint: TWO_FIELDS_HINT,
        maybeSound: true,
      }
    : {
        reason: `${quoted(text)} is not a duration`,
        hint: 'a duration is written as 900ms, 1h30m, 0:03:20 or PT1H30M',
        // Years and months have no fixed length, but a cell such as `2y45d` is no bad row.
        maybeSound: /^\s*P?\d+ ?(?:y|mo)/i.test(text),
      },
);

export const SIZE = quantity(sizeUnits, false, (text) => ({
  reason: `${quoted(text)} is not a size in bytes`,
  hint: 'a size is written as 512, 4K, 2MiB or 3kB',
}));

const READERS = [
  { name: 'duration', quantity: DURATION, what: 'a time as seconds' },
  { name: 'bytes', quantity: SIZE, what: 'a size as bytes, with 1,024 to the K and 1,000 to the kB' },
];

/** The names of the functions that can read the unit in a text. */
export function readersOf(text: string): string[] {
  const fits = ({ read }: Quantity): boolean =>
    read(text, 'point') instanceof Decimal || read(text, 'comma') instanceof Decimal;
  return /^\s*[+-]?[\d.,P].*[a-zA-Z:]/.test(text.slice(0, MAX_LENGTH))
    ? READERS.filter(({ quantity }) => fits(quantity)).map(({ name }) => name)
    : [];
}

/** How to compare a column with a bound that has a unit, by each of these functions. */
export function comparisonHint(readers: readonly string[], column: string, bound: string): string {
  return `compare ${readers.map((reader) => `${reader}(${column}) with ${reader}(${bound})`).join(' or ')}`;
}

/** For a text that is no number: the functions that read its unit, and then the `other` hint. */
export function quantityHint(text: string, other: string | undefined): string | undefined {
  if (TWO_FIELDS.test(text)) return TWO_FIELDS_HINT;
  const names = readersOf(text);
  const hints = READERS.filter(({ name }) => names.includes(name)).map(
    ({ name, what }) => `${name}(${COLUMN_SLOT}) reads ${what}`,
  );
  return [...hints, other].filter(Boolean).join('; ') || undefined;
}
