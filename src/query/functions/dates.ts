import type { Fault } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { Dates } from '../../columns/dates/dates.js';
import { secondsBetween } from '../../columns/dates/order.js';
import { Memo } from '../../columns/texts/dictionary.js';
import { divide } from '../../columns/numbers/doubles.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { parseFormat } from '../../columns/reading/parse.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { Doubt } from '../../columns/vector.js';
import { DateFormat } from '../../scalars/date-format.js';
import { zoneNameAdvice } from '../../scalars/date-text.js';
import { DAY, Grain } from '../../scalars/dates.js';
import { Markers } from '../../scalars/markers.js';
import { fixed } from '../binding/term.js';
import type { Expr } from '../expr.js';
import { textOf } from '../syntax.js';
import { constantAt, type QueryFunction, type Run } from './contract.js';
import { clocksFor } from './labels.js';

function formatReader(spelling: string): Run {
  const format = new DateFormat(spelling);
  const markers = new Markers();
  const memo = new Memo((text) => (markers.has(text) ? null : format.read(text)));
  const faultOf = (text: string): Fault => ({
    reason: `${quoted(text)} is not a date of the form ${spelling}`,
    ...zoneNameAdvice(text, 'x'),
  });
  return ([cells]: Texts[], doubts) => {
    const { vector, unparsed } = parseFormat(cells, format);
    if (unparsed.length === 0) return vector;
    const { codes, values } = cells.take(unparsed).coded();
    const moments = memo.of(values);
    unparsed.forEach((row, i) => {
      const moment = moments[codes[i]];
      if (moment !== undefined) vector.set(row, moment);
      else doubts.push({ row, fault: () => faultOf(values[codes[i]]) });
    });
    return vector;
  };
}

/** A label of a longer period than a day is a doubt. */
function secondsOf(args: Dates[], doubts: Doubt[], onlyDays = false): Numbers {
  const [a, b] = args.map((dates) => {
    const clocks = clocksFor(dates, { grain: Grain.Day, width: DAY, origin: 0 }, doubts);
    return new Dates(clocks, dates.nanos, dates.offsets);
  });
  return secondsBetween(a, b, onlyDays);
}

export const DATES: Record<string, QueryFunction> = {
  date: {
    usage: 'date(x), date(x, format)',
    help: 'x as a date, with its time; a format has %Y %y %m %b %d %a %H %I %M %S %f %p %z %F %T',
    parameters: ['text', 'constant text'],
    fewest: 1,
    returns: 'date',
    bind([term, format], { ast, apply }) {
      if (format) return apply('date');
      return fixed(ast, asWritten(term.as('date')), {
        dateOrigin: term.origin,
        timeKeptOf: term.isConstant ? undefined : textOf(term.ast),
      });
    },
    create: (site) => formatReader(constantAt(site, 1)!),
  },
  days: {
    usage: 'days(a, b)',
    help: 'b − a in days, with a fraction if both have a time',
    parameters: ['date', 'date'],
    returns: 'number',
    measuresTime: true,
    create: () => (args: Dates[], doubts) =>
      divide(secondsOf(args, doubts, true), new Numbers(new Float64Array(args[0].length).fill(DAY))),
  },
  seconds: {
    usage: 'seconds(a, b)',
    help: 'b − a in seconds; a date with no time is its midnight',
    parameters: ['date', 'date'],
    returns: 'number',
    measuresTime: true,
    create: () => secondsOf,
  },
};

/** A date that may print has no offset that its label lacks. */
function asWritten(date: Expr): Expr {
  return date.op === 'call' && date.name === 'with offset' ? date.args[0] : date;
}
