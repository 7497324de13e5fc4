import type { Texts } from '../../columns/texts.js';
import type { Doubt } from '../../columns/vector.js';
import { divide } from '../../columns/arithmetic.js';
import { dateReader } from '../../scalars/date-format.js';
import { Dates } from '../../columns/dates.js';
import { DAY, exactSeconds, startOfDay, WHOLE_DAY, type Moment, NO_ZONE } from '../../scalars/dates.js';
import { Decimal } from '../../scalars/decimal.js';
import { Markers } from '../../scalars/markers.js';
import { Numbers } from '../../columns/numbers.js';
import { POWERS } from '../../scalars/powers.js';
import { quoted } from '../../base/wording.js';
import { Zone } from '../../scalars/zone.js';
import { fixed } from '../term.js';
import { constantAt, type Operation, type QueryFunction } from './contract.js';
import { perValue } from './per-value.js';

const EARLIEST = startOfDay(1, 1, 1);
const LATEST = startOfDay(9999, 12, 31);

/** Moves each moment that has an offset to the zone's clock. The others stay as written. */
function inZone(dates: Dates, zone: Zone): Dates {
  const { clocks, offsets } = dates;
  const result = new Dates(clocks.slice(), dates.nanos, offsets.slice());
  for (let row = 0; row < clocks.length; row++) {
    if (offsets[row] >= NO_ZONE || dates.isMissing(row)) continue;
    const instant = clocks[row] - offsets[row];
    result.offsets[row] = zone.offsetAt(instant);
    result.clocks[row] = instant + result.offsets[row];
  }
  return result;
}

export const IN_ZONE: Operation = {
  create(site) {
    const zone = new Zone(constantAt(site, 1)!);
    return (args: Dates[]) => inZone(args[0], zone);
  },
};

/** `places` is how many of the number's digits before the point are already fractions of a second. */
function epoch(name: string, unit: string, places: number): QueryFunction {
  function momentAt(numbers: Numbers, row: number): Moment {
    const units = numbers.units[row];
    const scale = numbers.scale + places;
    if (Number.isFinite(units) && scale <= 9) {
      const clock = Math.floor(units / POWERS[scale]);
      return { clock, nanos: (units - clock * POWERS[scale]) * POWERS[9 - scale], offset: 0 };
    }
    const seconds = numbers.at(row)!.times(new Decimal(1n, places));
    const whole = seconds.rounded(0, 'floor');
    return { clock: whole.toNumber(), nanos: Number(seconds.minus(whole).rounded(9, 'floor').unitsAt(9)), offset: 0 };
  }

  function run([numbers]: Numbers[], doubts: Doubt[]): Dates {
    return Dates.from(numbers.length, (row) => {
      if (numbers.isMissing(row)) return null;
      const moment = momentAt(numbers, row);
      if (moment.clock >= EARLIEST && moment.clock < LATEST) return moment;
      const reason = `${numbers.at(row)!.toString()} ${unit} from 1970 is not within the years 1 to 9999`;
      doubts.push({ row, fault: { reason, hint: 'epoch() reads seconds, and epoch_ms() milliseconds' } });
      return null;
    });
  }
  return {
    usage: `${name}(x)`,
    help: `the time, in UTC, x ${unit} after 1970 began`,
    parameters: ['number'],
    returns: 'date',
    create: () => run,
  };
}

/** b − a in seconds. Against a date with no time, only the days count. */
function secondsBetween([a, b]: Dates[]): Numbers {
  const result = Numbers.missing(a.length, 3);
  for (let row = 0; row < a.length; row++) {
    if (a.isMissing(row) || b.isMissing(row)) continue;
    const seconds = b.secondsSince(a, row);
    const nanos = b.nanos[row] - a.nanos[row];
    if (a.offsets[row] === WHOLE_DAY || b.offsets[row] === WHOLE_DAY)
      result.units[row] = b.compare(a, row) * DAY * 1000;
    else if (nanos % 1e6 === 0) result.units[row] = seconds * 1000 + nanos / 1e6;
    else result.set(row, exactSeconds(seconds, nanos));
  }
  return result;
}

export const DATES: Record<string, QueryFunction> = {
  date: {
    usage: 'date(x), date(x, format)',
    help: 'x as a date; the format is made of %Y %y %m %b %d %a %H %I %M %S %f %p %z %F %T',
    parameters: ['text', 'constant text'],
    fewest: 1,
    returns: 'date',
    bind: (args, { ast, apply }) => (args.length === 1 ? fixed(ast, args[0].as('date')) : apply('date')),
    create(site) {
      const format = constantAt(site, 1)!;
      const markers = new Markers();
      const readDate = dateReader(format);
      const read = perValue(site, null, (text) => (markers.has(text) ? null : readDate(text)));
      return (args: Texts[], doubts) => {
        const { codes, results } = read(args);
        return Dates.from(codes.length, (row) => {
          const moment = results[codes[row]];
          if (moment !== undefined) return moment;
          doubts.push({ row, fault: { reason: `${quoted(args[0].at(row))} is not a date of the form ${format}` } });
          return null;
        });
      };
    },
  },
  epoch: epoch('epoch', 'seconds', 0),
  epoch_ms: epoch('epoch_ms', 'milliseconds', 3),
  days: {
    usage: 'days(a, b)',
    help: 'b − a in days, with a fraction if both have a time',
    parameters: ['date', 'date'],
    returns: 'number',
    create: () => (args: Dates[]) =>
      divide(secondsBetween(args), new Numbers(new Float64Array(args[0].length).fill(DAY))),
  },
  seconds: {
    usage: 'seconds(a, b)',
    help: 'b − a in seconds',
    parameters: ['date', 'date'],
    returns: 'number',
    create: () => secondsBetween,
  },
};
