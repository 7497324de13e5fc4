// Labels for the period that a date falls in. They use the date's own clock, and sort in time order.
import { Texts } from '../../columns/texts.js';
import type { Dates } from '../../columns/dates.js';
import { clockText, DAY, startOfDay } from '../../scalars/dates.js';
import { usageError } from '../../base/errors.js';
import { Numbers } from '../../columns/numbers.js';
import { constantAt, type Operation, type QueryFunction, type Run } from './contract.js';

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const WEEKDAY_FORM = { pattern: new RegExp(`^(?:${WEEKDAYS.join('|')})$`), example: 'Mon' };
const UNITS: Partial<Record<string, number>> = { s: 1, m: 60, h: 3600, d: DAY, w: 7 * DAY };
/** 1970 began on a Thursday, and weeks begin on Mondays. */
const FIRST_MONDAY = 4 * DAY;
const CACHE_SIZE = 2 ** 14;
const MAX_LABELS = 100_000;

/** Labels each date by the start of its bucket of `width` seconds, once for each bucket. */
function labeller(width: number, labelOf: (clock: number) => string, origin = 0): Run {
  const cachedBuckets = new Float64Array(CACHE_SIZE).fill(NaN);
  const cachedCodes = new Int32Array(CACHE_SIZE);
  const codeOfLabel = new Map<string, number>();
  let labels = [''];

  return ([{ clocks }]: Dates[]) => {
    if (labels.length > MAX_LABELS) {
      cachedBuckets.fill(NaN);
      codeOfLabel.clear();
      labels = [''];
    }
    const codes = new Int32Array(clocks.length);
    for (let row = 0; row < codes.length; row++) {
      const bucket = Math.floor((clocks[row] - origin) / width);
      if (Number.isNaN(bucket)) continue;
      const slot = bucket & (CACHE_SIZE - 1);
      if (cachedBuckets[slot] !== bucket) {
        const label = labelOf(origin + bucket * width);
        if (!codeOfLabel.has(label)) codeOfLabel.set(label, labels.push(label) - 1);
        cachedBuckets[slot] = bucket;
        cachedCodes[slot] = codeOfLabel.get(label)!;
      }
      codes[row] = cachedCodes[slot];
    }
    return Texts.ofCodes(codes, labels);
  };
}

function period(name: string, example: string, width: number, labelOf: (clock: number) => string): QueryFunction {
  const create = (): Run => labeller(width, labelOf);
  const label = example.split(',')[0];
  const labelForm = { pattern: new RegExp(`^${label.replace(/\d/g, '\\d')}$`), example: label };
  return {
    usage: `${name}(date)`,
    help: `a label such as ${example}`,
    parameters: ['date'],
    returns: 'text',
    isOrdered: true,
    bind: (_, { apply }) => ({ ...apply(name), labelForm }),
    create,
  };
}

function part(name: string, help: string, valueOf: (clock: number) => number): QueryFunction {
  const create = (): Run => (args: Dates[]) => new Numbers(args[0].clocks.map(valueOf));
  return { usage: `${name}(date)`, help, parameters: ['date'], returns: 'number', create };
}

const modulo = (value: number, base: number): number => ((value % base) + base) % base;
const monthOf = (clock: number): number => new Date(clock * 1000).getUTCMonth() + 1;
const weekdayOf = (clock: number): number => modulo((clock - FIRST_MONDAY) / DAY, 7);

/** An ISO week belongs to the year of its Thursday. */
function weekLabel(clock: number): string {
  const thursday = clock + (3 - weekdayOf(clock)) * DAY;
  const year = clockText(thursday, 4);
  const week = Math.floor((thursday - startOfDay(Number(year), 1, 1)) / (7 * DAY)) + 1;
  return `${year}-W${String(week).padStart(2, '0')}`;
}

export const PERIODS: Record<string, QueryFunction> = {
  year: period('year', '2024', DAY, (clock) => clockText(clock, 4)),
  quarter: period('quarter', '2024-Q1', DAY, (clock) => `${clockText(clock, 4)}-Q${Math.ceil(monthOf(clock) / 3)}`),
  month: period('month', '2024-03', DAY, (clock) => clockText(clock, 7)),
  week: period('week', '2024-W09, by ISO weeks', DAY, weekLabel),
  day: period('day', '2024-03-01', DAY, (clock) => clockText(clock, 10)),
  hour: period('hour', '2024-03-01T13', 3600, (clock) => clockText(clock, 13)),
  minute: period('minute', '2024-03-01T13:05', 60, (clock) => clockText(clock, 16)),
  weekday: {
    ...period('weekday', 'Mon; --sort puts Monday first', DAY, (clock) => WEEKDAYS[weekdayOf(clock)]),
    bind: (_, { apply }) => ({ ...apply('weekday'), isOrdered: false, isWeekday: true, labelForm: WEEKDAY_FORM }),
  },
  hour_of_day: part('hour_of_day', 'a number from 0 to 23', (clock) => Math.floor(modulo(clock, DAY) / 3600)),
  month_of_year: part('month_of_year', 'a number from 1 to 12', monthOf),
};

/** `bin` for dates. Buckets are counted from 1970, and weeks from a Monday. */
export const TIME_BIN: QueryFunction = {
  usage: '',
  help: '',
  parameters: ['date', 'constant text'],
  returns: 'text',
  isOrdered: true,
  create(site) {
    const [, count, unit] = /^(\d{0,6}) ?([smhdw])$/.exec(constantAt(site, 1)!) ?? [];
    const width = Number(count || 1) * (UNITS[unit] ?? 0);
    if (!(width > 0)) throw usageError('a span of time is a whole number and s, m, h, d or w, as in "5m"');
    const length = width % DAY === 0 ? 10 : width % 60 === 0 ? 16 : 19;
    return labeller(width, (clock) => clockText(clock, length), unit === 'w' ? FIRST_MONDAY : 0);
  },
};

export const WEEKDAY_RANK: Operation = {
  create: () => (args: Texts[]) =>
    Numbers.from(args[0].length, (row) => (args[0].isMissing(row) ? null : WEEKDAYS.indexOf(args[0].at(row)))),
};
