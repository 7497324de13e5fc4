// Durations in seconds and sizes in bytes. The kernel reads the common forms; this has the last word.
import { quoted } from '../base/wording.js';
import { Decimal } from './decimal.js';
import { COLUMN_SLOT, readNumber, type MarkRule, type NumberFault } from './number-text.js';

export interface Quantity {
  /** What each unit is worth. The kernel tries them in this order, so the commonest come first. */
  units: ReadonlyMap<string, Decimal>;
  /** Whether it is written as a clock, or in several units at once. */
  isTime: boolean;
  read: (text: string, mark: MarkRule) => Decimal | NumberFault;
}

const NUMBER = String.raw`(?:\d(?:[\d.,]*\d)?|[.,]\d+)(?:[eE][+-]?\d+)?`;
const TERM = new RegExp(String.raw`(${NUMBER})\s*(\p{L}*)(?:,? and |,? +)?`, 'guy');
const CLOCK = /^(?:(\d+)(?:-| days?,? +))?(\d+):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$/;
/** Without the fraction, these might as well be hours and minutes. */
const STOPWATCH = /^()()(\d+):([0-5]\d[.,]\d+)$/;
const ISO = /^P(?=.*\d)(?:([\d.,]+)W)?(?:([\d.,]+)D)?(?:T(?=\d)(?:([\d.,]+)H)?(?:([\d.,]+)M)?(?:([\d.,]+)S)?)?$/;
/** Past this, no text is a quantity. */
const MAX_LENGTH = 200;

/** From rows of a worth and its spellings. The first spelling of each is the commonest. */
function unitsOf(rows: [worth: Decimal, spellings: string][]): Map<string, Decimal> {
  const spelt = rows.flatMap(([worth, names]) => names.split(' ').map((name, rank) => ({ name, worth, rank })));
  return new Map(spelt.sort((a, b) => a.rank - b.rank).map(({ name, worth }) => [name, worth]));
}

const TIME_UNITS = unitsOf([
  [Decimal.ONE, 's sec secs second seconds'],
  [new Decimal(1n, 3), 'ms msec msecs millis millisecond milliseconds'],
  [Decimal.of(60), 'm min mins minute minutes'],
  [Decimal.of(3600), 'h hr hrs hour hours'],
  [new Decimal(1n, 6), 'µs us μs usec microsecond microseconds'],
  [new Decimal(1n, 9), 'ns nsec nanosecond nanoseconds'],
  [Decimal.of(86_400), 'd day days'],
  [Decimal.of(604_800), 'w wk week weeks'],
]);

/** As in GNU's tools, a letter alone counts in 1,024s. `Mb` is bits, and no size in bytes. */
const SIZE_UNITS = unitsOf([
  [Decimal.ONE, 'B b byte bytes'],
  ...[...'KMGTPE'].flatMap((letter, index): [Decimal, string][] => {
    const small = letter.toLowerCase();
    return [
      [new Decimal(1024n ** BigInt(index + 1), 0), `${letter} ${letter}iB ${letter}i ${small} ${small}iB ${small}ib`],
      [new Decimal(1000n ** BigInt(index + 1), 0), `${letter}B ${small}b${letter === 'K' ? ' kB' : ''}`],
    ];
  }),
]);

type Term = [digits: string | undefined, worth: Decimal | undefined];

function totalOf(terms: Term[], mark: MarkRule): Decimal | NumberFault {
  let total = Decimal.ZERO;
  for (const [digits, worth] of terms) {
    const reading = digits ? readNumber(digits, mark) : undefined;
    if (reading && 'reason' in reading) return reading;
    if (reading) total = total.plus(reading.value.times(worth!));
  }
  return total;
}

/** Numbers with ever smaller units that make up the whole text, or one number alone. */
function termsOf(text: string, units: Quantity['units']): Term[] | undefined {
  const found = [...text.matchAll(TERM)];
  if (found.length === 0 || found.map(([whole]) => whole).join('') !== text) return undefined;
  if (found.length === 1 && found[0][2] === '') return [[found[0][1], Decimal.ONE]];
  // A short name changes its meaning with its case: M may be months.
  const worths = found.map(([, , name]) => units.get(name.length > 2 && !units.has(name) ? name.toLowerCase() : name));
  const isFalling = worths.every((worth, index) => worth && (index === 0 || worth.compare(worths[index - 1]!) < 0));
  return isFalling ? found.map(([, digits], index) => [digits, worths[index]]) : undefined;
}

/** The fields of a clock or of ISO 8601 take either decimal mark. */
function fixedFormOf(text: string, isNegative: boolean): Decimal | NumberFault | undefined {
  // In Python's "-1 day, 23:00:00" the sign is that of the days alone.
  const fields =
    isNegative && text.includes('day') ? null : (CLOCK.exec(text) ?? STOPWATCH.exec(text) ?? ISO.exec(text));
  const worths = [...'wdhms'].slice(1 - (fields?.length ?? 0)).map((name) => TIME_UNITS.get(name));
  const terms = fields?.slice(1).map((digits, index): Term => [digits?.replace(',', '.'), worths[index]]);
  return terms && totalOf(terms, 'point');
}

function quantity(units: Quantity['units'], isTime: boolean, refusal: (text: string) => NumberFault): Quantity {
  function read(text: string, mark: MarkRule): Decimal | NumberFault {
    if (text.length > MAX_LENGTH) return refusal(text);
    const [, sign, size] = /^([+-]?)(.*)$/s.exec(text.trim())!;
    const terms = termsOf(size, units);
    const isPlain = terms && (isTime || terms.length === 1);
    const total = isPlain ? totalOf(terms, mark) : isTime ? fixedFormOf(size, sign === '-') : undefined;
    return total instanceof Decimal && sign === '-' ? total.negated() : (total ?? refusal(text));
  }
  return { units, isTime, read };
}

export const DURATION = quantity(TIME_UNITS, true, (text) =>
  /^\s*\d+:[0-5]\d\s*$/.test(text)
    ? {
        reason: `${quoted(text)} reads two ways: as minutes and seconds, or as hours and minutes`,
        hint: `duration(concat('0:', ${COLUMN_SLOT})) reads minutes first, and duration(concat(${COLUMN_SLOT}, ':00')) hours`,
        maybeSound: true,
      }
    : {
        reason: `${quoted(text)} is not a duration`,
        hint: 'a duration is written as 900ms, 1h30m, 0:03:20 or PT1H30M',
      },
);

export const SIZE = quantity(SIZE_UNITS, false, (text) => ({
  reason: `${quoted(text)} is not a size in bytes`,
  hint: 'a size is written as 512, 4K, 2MiB or 3kB',
}));

/** For a text that is no number: the function that reads its unit, if there is one, and then the `other` hint. */
export function quantityHint(text: string, other: string | undefined): string | undefined {
  const isRead = ({ read }: Quantity): boolean =>
    read(text, 'point') instanceof Decimal || read(text, 'comma') instanceof Decimal;
  // Only ISO 8601's durations start with a letter.
  if (!/[\p{L}:]/u.test(text) || /^[a-oq-z]/i.test(text)) return other;
  const hints = [
    isRead(DURATION) && `duration(${COLUMN_SLOT}) reads a time as seconds`,
    isRead(SIZE) && `bytes(${COLUMN_SLOT}) reads a size as bytes`,
    other,
  ];
  return hints.filter(Boolean).join('; ') || undefined;
}
