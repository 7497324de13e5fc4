// Counts the periods or bins of a key, so that neighbours differ by 1 and a gap can be seen and filled.
import { dataError } from '../../base/errors.js';
import { multiply } from '../../columns/numbers/arithmetic.js';
import { countMonths, labelClocks, type Period } from '../../columns/dates/calendar.js';
import { DateReader, NumberReader } from '../../columns/reading/cell-readers.js';
import { Dates } from '../../columns/dates/dates.js';
import { divide, estimatesOf } from '../../columns/numbers/doubles.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { printNumbers } from '../../columns/numbers/print.js';
import { repeated } from '../../columns/numbers/repeated.js';
import { Texts } from '../../columns/texts/texts.js';
import { Grain, HOUR, NO_ZONE, startOfMonth } from '../../scalars/dates.js';
import { Decimal } from '../../scalars/decimal.js';
import type { Zone } from '../../scalars/zone.js';
import { signatureOf, type Expr } from '../expr.js';
import { constantAt } from './contract.js';
import { labelsOf } from './labels.js';
import { periodOf, ranksOfWeekdays, resolutionOf, WEEKDAYS } from './periods.js';
import { zoneOf } from './zones.js';

/** Both work in scratch memory. A missing label is NaN. */
export interface Steps {
  toSteps(labels: Texts): Float64Array;
  toLabels(steps: Float64Array): Texts;
  /** Whether they are places within a day, a week or a year, which come round again. */
  isCyclic?: boolean;
}

const MONTHS_IN: Partial<Record<number, number>> = { [Grain.Month]: 1, [Grain.Quarter]: 3, [Grain.Year]: 12 };

const WEEKDAY_STEPS: Steps = {
  toSteps: ranksOfWeekdays,
  toLabels: (steps) => Texts.of(Array.from(steps, (step) => WEEKDAYS[step])),
  isCyclic: true,
};

/** The steps of a key that is a period or a bin. */
export function stepsOf(key: Expr): Steps | undefined {
  if (key.op !== 'call') return undefined;
  if (key.name === 'to text') return stepsOf(key.args[0]);
  if (key.name === 'coalesce' || key.name === 'if') return stepsOfAll(key.args.slice(Number(key.name === 'if')));
  if (key.name === 'bin') return binSteps(Decimal.parse(constantAt({ expr: key }, 1)!));
  if (key.name === 'weekday') return WEEKDAY_STEPS;
  if (['hour_of_day', 'month_of_year'].includes(key.name)) return { ...binSteps(new Decimal(1n, 0)), isCyclic: true };
  const period = periodOf(key);
  if (!period) return undefined;
  const months = MONTHS_IN[period.grain];
  const zone = period.width <= HOUR ? zoneOf(key) : undefined;
  return months ? monthSteps(period, months) : zone ? instantSteps(period, zone) : clockSteps(period);
}

/** Those of choices that all cut their values in one way. */
function stepsOfAll(choices: Expr[]): Steps | undefined {
  const wayOf = (choice: Expr): string | undefined =>
    choice.op === 'call' && (choice.name === 'bin' || resolutionOf(choice))
      ? signatureOf({ ...choice, args: choice.args.slice(1) })
      : undefined;
  const [first, ...others] = choices.map(wayOf);
  return first !== undefined && others.every((way) => way === first) ? stepsOf(choices[0]) : undefined;
}

function numbersOf(labels: Texts): Numbers {
  return new NumberReader({ mark: 'point' }).read(labels, []);
}

function datesOf(labels: Texts): Dates {
  return new DateReader({}).read(labels, []);
}

function binSteps(width: Decimal): Steps {
  const widths = (length: number): Numbers => repeated(width, length);
  return {
    toSteps(labels) {
      const steps = estimatesOf(divide(numbersOf(labels), widths(labels.length)));
      if (steps.some((step) => Math.abs(step) > Number.MAX_SAFE_INTEGER))
        throw dataError({ reason: 'the bins are too narrow to be counted from zero', hint: 'use a wider bin' });
      return steps.map(Math.round);
    },
    toLabels: (steps) => printNumbers(multiply(new Numbers(steps), widths(steps.length))),
  };
}

function monthSteps(period: Period, months: number): Steps {
  return {
    toSteps: (labels) =>
      period.grain === Grain.Year
        ? estimatesOf(numbersOf(labels))
        : countMonths(datesOf(labels).clocks).map((month) => month / months),
    toLabels: (steps) =>
      labelClocks(
        steps.map((step) => startOfMonth(step * months)),
        period,
      ),
  };
}

function clockSteps(period: Period): Steps {
  const { width, origin } = period;
  return {
    toSteps: (labels) => datesOf(labels).clocks.map((clock) => (clock - origin) / width),
    toLabels: (steps) =>
      labelClocks(
        steps.map((step) => origin + step * width),
        period,
      ),
  };
}

/** Short periods follow the passing of time: the hour that the clocks skip is no gap, and the one they repeat is two. */
function instantSteps(period: Period, zone: Zone): Steps {
  const { width } = period;
  return {
    toSteps(labels) {
      const { clocks, offsets } = datesOf(labels);
      return clocks.map((clock, row) => {
        if (Number.isNaN(clock)) return NaN;
        return Math.floor((offsets[row] < NO_ZONE ? clock - offsets[row] : zone.instantOf(clock)) / width);
      });
    },
    toLabels(steps) {
      const dates = Dates.from(steps.length, (row) => {
        if (Number.isNaN(steps[row])) return null;
        // A period starts somewhere within its step, so the step's last second is in it.
        const instant = (steps[row] + 1) * width - 1;
        const offset = zone.offsetAt(instant);
        return { clock: instant + offset, nanos: 0, offset };
      });
      return labelsOf(dates, period, zone, []);
    },
  };
}
