import type { Texts } from '../../kernel/texts.js';
import type { Doubt } from '../../kernel/vector.js';
import { divide } from '../../kernel/arithmetic.js';
import { dateReader } from '../../values/date-format.js';
import { Dates, DAY, exactSeconds, startOfDay, WHOLE_DAY, type Moment } from '../../values/dates.js';
import { Decimal } from '../../values/decimal.js';
import { Markers } from '../../values/markers.js';
import { Numbers } from '../../values/numbers.js';
import { POWERS } from '../../values/powers.js';
import { quoted } from '../../values/wording.js';
import { Zone } from '../../values/zone.js';
import { fixed } from '../term.js';
import { constantAt, type Operation, type QueryFunction } from './contract.js';
import { perValue } from './per-value.js';

const EARLIEST = startOfDay(1, 1, 1);
const LATEST = startOfDay(9999, 12, 31);

export const IN_ZONE: Operation = {
  create(site) {
    const zone = new Zone(constantAt(site, 1)!);
    return (args: Dates[]) => zone.convert(args[0]);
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
