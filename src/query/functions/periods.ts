// Labels for the period that a date falls in. They use the date's own clock, and sort in time order.
import { add } from '../../columns/numbers/arithmetic.js';
import { usageError } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { countMonths, type Period } from '../../columns/dates/calendar.js';
import type { Dates } from '../../columns/dates/dates.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import type { Texts } from '../../columns/texts/texts.js';
import { heap } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { DAY, FIRST_MONDAY, Grain, HOUR, WEEK } from '../../scalars/dates.js';
import { Decimal } from '../../scalars/decimal.js';
import { DURATION } from '../../scalars/quantities.js';
import type { Term } from '../binding/term.js';
import type { CallExpr } from '../expr.js';
import { constantAt, type Operation, type QueryFunction } from './contract.js';
import { clocksFor, labeller } from './labels.js';

export const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const WEEKDAY_FORM = { pattern: new RegExp(`^(?:${WEEKDAYS.join('|')})$`), example: 'Mon' };
const WIDEST_BIN = 1e6 * WEEK;
const BIN_EXAMPLES: Record<number, string> = {
  [Grain.Day]: '2024-03-01',
  [Grain.Minute]: '2024-03-01T13:05',
  [Grain.Second]: '2024-03-01T13:05:30',
};

const byDays = (grain: Grain): Period => ({ grain, width: DAY, origin: 0 });
const NAMED: Record<string, Period> = {
  year: byDays(Grain.Year),
  quarter: byDays(Grain.Quarter),
  month: byDays(Grain.Month),
  week: { grain: Grain.Week, width: WEEK, origin: FIRST_MONDAY },
  day: byDays(Grain.Day),
  hour: { grain: Grain.Hour, width: HOUR, origin: 0 },
  minute: { grain: Grain.Minute, width: 60, origin: 0 },
};
const RESOLUTIONS = new Map([
  ['year', 365 * DAY],
  ['quarter', 91 * DAY],
  ['month', 30 * DAY],
  ['month_of_year', 30 * DAY],
  ['weekday', DAY],
  ['hour_of_day', HOUR],
]);

/** The period that a call labels its dates by, if it does. */
export function periodOf(expr: CallExpr): Period | undefined {
  if (expr.name === 'time bin') return binOf(constantAt({ expr }, 1)!);
  return Object.hasOwn(NAMED, expr.name) ? NAMED[expr.name] : undefined;
}

/** Roughly, the seconds in the shortest span of time that a call of a date tells from the next. */
export function resolutionOf(expr: CallExpr): number | undefined {
  return RESOLUTIONS.get(expr.name) ?? periodOf(expr)?.width;
}

/** Buckets are counted from 1970, and weeks from a Monday. */
function binOf(span: string): Period {
  const seconds = DURATION.read(span.replace(/^(?=[a-z])/, '1'), 'point');
  const width = seconds instanceof Decimal && /\D$|:/.test(span) ? seconds.toNumber() : NaN;
  if (!Number.isInteger(width) || width < 1 || width > WIDEST_BIN) {
    const hint = 'month(x), quarter(x) and year(x) go by the calendar';
    throw usageError('a span of time is whole seconds, written with s, m, h, d or w, as in "5m"', hint);
  }
  const grain = width % DAY === 0 ? Grain.Day : width % 60 === 0 ? Grain.Minute : Grain.Second;
  return { grain, width, origin: /w[a-z]*$/i.test(span) ? FIRST_MONDAY : 0 };
}

function formLike(example: string): Term['labelForm'] {
  const offset = example.includes('T') ? String.raw`(?:Z|[+-]\d\d:\d\d)?` : '';
  return { pattern: new RegExp(`^${example.replace(/\d/g, '\\d')}${offset}$`), example };
}

function period(name: string, example: string, labelled = NAMED[name]): QueryFunction {
  const label = example.split(',')[0];
  const labelForm = formLike(label);
  return {
    usage: `${name}(date)`,
    help: `a label such as ${example}`,
    parameters: ['date'],
    returns: 'text',
    isOrdered: true,
    hasClock: label.includes('T'),
    bind: (_, { apply }) => ({ ...apply(name), labelForm }),
    create: (site) => labeller(site.expr, labelled),
  };
}

function part(
  name: string,
  help: string,
  within: Period,
  valuesOf: (clocks: Float64Array) => Float64Array,
): QueryFunction {
  const create: Operation['create'] = () => (args: Dates[], doubts) =>
    new Numbers(valuesOf(clocksFor(args[0], within, doubts)));
  return { usage: `${name}(date)`, help, parameters: ['date'], returns: 'number', create };
}

function hoursOfDay(clocks: Float64Array): Float64Array {
  const hours = scratch.doubles(clocks.length);
  for (let row = 0; row < hours.length; row++) {
    hours[row] = Math.floor(clocks[row] / HOUR) - 24 * Math.floor(clocks[row] / DAY);
  }
  return hours;
}

function monthsOfYear(clocks: Float64Array): Float64Array {
  const months = countMonths(clocks);
  for (let row = 0; row < months.length; row++) months[row] += 1 - 12 * Math.floor(months[row] / 12);
  return months;
}

export const PERIODS: Record<string, QueryFunction> = {
  year: period('year', '2024'),
  quarter: period('quarter', '2024-Q1'),
  month: period('month', '2024-03'),
  week: period('week', '2024-W09, by ISO weeks'),
  day: period('day', '2024-03-01'),
  hour: period('hour', '2024-03-01T13'),
  minute: period('minute', '2024-03-01T13:05'),
  weekday: {
    ...period('weekday', 'Mon; --sort puts Monday first', byDays(Grain.Weekday)),
    bind: (_, { apply }) => ({ ...apply('weekday'), isOrdered: false, isWeekday: true, labelForm: WEEKDAY_FORM }),
  },
  hour_of_day: part('hour_of_day', 'a number from 0 to 23', NAMED.hour, hoursOfDay),
  month_of_year: part('month_of_year', 'a number from 1 to 12', NAMED.month, monthsOfYear),
  months: {
    usage: 'months(a, b)',
    help: "the calendar months from a's month to b's, whatever the days",
    parameters: ['date', 'date'],
    returns: 'number',
    create: () => (args: Dates[], doubts) => {
      const [from, to] = args.map((dates) => new Numbers(countMonths(clocksFor(dates, NAMED.month, doubts))));
      return add(to, from, -1);
    },
  },
};

/** `bin` for dates. */
export const TIME_BIN: QueryFunction = {
  usage: '',
  help: '',
  parameters: ['date', 'constant text'],
  returns: 'text',
  isOrdered: true,
  hasClock: true,
  labelFormOf: (expr) => formLike(BIN_EXAMPLES[periodOf(expr)!.grain]),
  create: ({ expr }) => labeller(expr, periodOf(expr)!),
};

const ranksByInitials = once(() => {
  const ranks = new Uint8Array(2 ** 16);
  WEEKDAYS.forEach((name, rank) => (ranks[Buffer.from(name).readUInt16LE()] = rank));
  return ranks;
});

/** The first two letters tell the days apart, and every text here is a weekday or empty. */
export function ranksOfWeekdays(labels: Texts): Float64Array {
  const byInitials = ranksByInitials();
  const [spans, ranks, bytes] = [labels.spans(), scratch.doubles(labels.length), heap()];
  for (let row = 0; row < ranks.length; row++) {
    const start = spans[2 * row];
    ranks[row] = spans[2 * row + 1] === 0 ? NaN : byInitials[bytes[start] | (bytes[start + 1] << 8)];
  }
  return ranks;
}

export const WEEKDAY_RANK: Operation = {
  create: () => (args: Texts[]) => new Numbers(ranksOfWeekdays(args[0])),
};
