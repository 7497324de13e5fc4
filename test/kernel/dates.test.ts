// The kernel may leave any date to TypeScript, but what it does read or print must be what TypeScript would.
import { expect, test } from 'vitest';
import { labelClocks, printDates } from '../../src/columns/dates/calendar.js';
import { secondsBetween } from '../../src/columns/dates/order.js';
import { Decimal } from '../../src/scalars/decimal.js';
import { Dates } from '../../src/columns/dates/dates.js';
import { parseDates, parseFormat, parseLabels } from '../../src/columns/reading/parse.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { DateFormat } from '../../src/scalars/date-format.js';
import { readDate } from '../../src/scalars/date-text.js';
import { clockText, DAY, Grain, isoText, NO_ZONE, startOfDay, WEEK, WHOLE_DAY } from '../../src/scalars/dates.js';
import { rolls } from './dice.js';
import { packed } from './packed.js';

const DAYS = ['%Y-%m-%d', '%Y/%m/%d', '%d.%m.%Y', '%m/%d/%Y', '%d/%m/%y', '%y-%m-%d', '%d %b %Y', '%d-%b-%y'];
const TIMES = [
  '',
  'T%H:%M',
  ' %H:%M:%S',
  'T%H:%M:%S.%f%z',
  'T%H:%M:%S%z',
  ' %H:%M:%S.%f',
  ', %I:%M %p',
  ' %H:%M:%S,%f %z',
  ' %H:%M:%S %z',
  ' %H:%M:%S %z CEST',
];
const FORMATS = [
  ...[...DAYS, '%b %d, %Y', '%a %b %d %Y', '%a, %d %b %Y'].flatMap((day) => TIMES.map((time) => day + time)),
  '%d/%b/%Y:%H:%M:%S %z',
  '%a %b %e %H:%M:%S %Y %z',
  '%a %b %d %H:%M:%S %z %Y',
];

const ODD_FORMS = [
  ...[
    '%d%b%Y',
    '%d%b%Y:%H:%M:%S',
    '%d%b%Y %H:%M',
    '%d-%b-%y %I.%M.%S.%f %p',
    '%a %d-%b-%Y %H.%M.%S',
    '%Y年%m月%d日%H:%M',
  ],
  ...[
    '%Y년 %m월 %d일',
    '%Y년 %m월 %d일 %H:%M %z',
    '%b %dst, %Y at %I:%M %p',
    '%dth %b %Y, at %H:%M',
    '%b %dnd %H:%M %Y',
  ],
  ...['%Y%m%d', '%Y%m%dT%H%M%S%z', '%Y%m%dT%H%M.%f', '[%d/%b/%Y:%H:%M:%S %z]', '[%Y-%m-%d]', ' %Y/%m/%d %H:%M '],
  ...['%a, %d %b %Y %H:%M:%S %z (CET)', '%Y-%m-%d %H:%M:%S.%f %z UTC m=+0.01'],
  ...['%a %b %d %Y %H:%M:%S %z (Central Time)', '%Y-%b-%d  %H:%M', '%m/%d/%Y, %I:%M\u202f%p', '%Y-%m-%dt%H:%M:%Sz'],
];

/** A date in a format. Its fields stray a little past their ranges. */
function written(dice, format) {
  const upTo = (most) => String(dice.below(most + 1)).padStart(dice.oneIn(8) ? 1 : 2, '0');
  const offset = () => dice.pick('+-') + upTo(24) + dice.pick(['', upTo(60), `:${upTo(60)}`]);
  const isLeapDay = dice.oneIn(8);
  const fields = {
    Y: dice.pick(['1900', '2000', '2024', dice.digits(4)]),
    y: upTo(99),
    m: isLeapDay ? '02' : upTo(13),
    d: isLeapDay ? '29' : upTo(32),
    e: String(dice.below(32)).padStart(2),
    b: dice.pick(['Jan', 'february', 'MAR', 'May', 'Sept', 'December', 'Juni']),
    a: dice.pick(['Mon', 'Wednesday', 'sat', 'Mar']),
    H: upTo(24),
    I: upTo(13),
    M: upTo(60),
    S: upTo(60),
    f: dice.digits(dice.below(12)),
    p: dice.pick(['AM', 'pm']),
    z: dice.pick(['Z', 'UTC', 'GMT', `GMT${offset()}`, offset(), offset()]),
  };
  const cell = format.replace(/%(.)/g, (_, letter) => fields[letter]);
  return dice.oneIn(3) ? dice.damaged(cell, '019-/.:, TZ+a') : cell;
}

function expectAgreement(cells, { vector, unparsed }, read) {
  const shown = (moment) => JSON.stringify(moment && [moment.clock, moment.nanos, moment.offset, moment.grain]);
  const wrong = cells.filter((cell, row) => !unparsed.includes(row) && shown(vector.at(row)) !== shown(read(cell)));
  expect(wrong).toEqual([]);
  expect(unparsed.length).toBeLessThan(0.9 * cells.length);
}

test('reads no date otherwise than readDate does', () =>
  rolls(100, (dice) =>
    withScratch(() => {
      const order = dice.pick([undefined, 'dmy', 'mdy', 'ymd']);
      const cells = dice.list(400, () =>
        written(dice, dice.pick(dice.oneIn(3) ? [...FORMATS.slice(-3), ...ODD_FORMS] : FORMATS)),
      );
      expectAgreement(cells, parseDates(packed(cells), order), (cell) => readDate(cell, order));
    }),
  ));

test('reads no label of a period otherwise than readDate does', () =>
  rolls(40, (dice) =>
    withScratch(() => {
      const week = () => dice.pick(['%m', '%S', '52', '53']);
      const cells = dice.list(400, () =>
        written(dice, dice.pick(['%Y-%m', `%Y-Q${dice.below(6)}`, `%Y-W${week()}`, '%Y-%m-%dT%H'])),
      );
      const column = packed(cells);
      expectAgreement(cells, parseLabels(column, parseDates(column)), (cell) => readDate(cell));
    }),
  ));

test('follows a format no otherwise than its regex does', () =>
  rolls(200, (dice) =>
    withScratch(() => {
      const spelling = dice.pick(dice.oneIn(4) ? ['%Y%m%d%H%M', '%d%b%y', '%Y年%m月', '%m%d%Y %z'] : FORMATS);
      const format = new DateFormat(spelling);
      const cells = dice.list(200, () => written(dice, spelling));
      expectAgreement(cells, parseFormat(packed(cells), format), (cell) => format.read(cell));
    }),
  ));

const anyClock = (dice) => startOfDay(1, 1, 8) + dice.below(3_652_000) * DAY + dice.below(DAY);

test('prints dates as isoText does', () =>
  rolls(20, (dice) =>
    withScratch(() => {
      const moments = dice.list(300, () => ({
        clock: anyClock(dice),
        nanos: dice.below(1e9),
        offset: dice.pick([NO_ZONE, WHOLE_DAY, 0, 19_800, -18_000, 3208]),
      }));
      for (const moment of moments) moment.nanos -= moment.nanos % dice.pick([1, 1e3, 1e6, 1e9]);
      expect(printDates(Dates.from(moments.length, (row) => moments[row])).strings()).toEqual(moments.map(isoText));
    }),
  ));

test('subtracts dates as whole nanoseconds do', () =>
  rolls(40, (dice) =>
    withScratch(() => {
      const [unit, reach] = [dice.pick([1, 1e3, 1e6, 1e9]), dice.pick([100, 2e7, 2e10])];
      const moment = () => ({
        clock: dice.below(reach / 100) * 100 + dice.below(100),
        nanos: dice.below(1e9 / unit) * unit,
        offset: dice.pick([0, 19_800, -18_000]),
      });
      const [from, to] = [dice.list(100, moment), dice.list(100, moment)];
      const nanosOf = ({ clock, nanos, offset }) => BigInt(clock - offset) * 10n ** 9n + BigInt(nanos);
      const seconds = secondsBetween(...[from, to].map((side) => Dates.from(100, (row) => side[row])), false);
      expect(from.map((_, row) => seconds.at(row).toString())).toEqual(
        from.map((_, row) => new Decimal(nanosOf(to[row]) - nanosOf(from[row]), 9).toString()),
      );
    }),
  ));

test.each([
  ['Month', 31 * DAY],
  ['Quarter', 92 * DAY],
  ['Week', WEEK],
  ['Hour', 3600],
])('labels a %s so that the label reads back as its start', (name, longest) =>
  rolls(10, (dice) =>
    withScratch(() => {
      const clocks = dice.list(300, () => anyClock(dice));
      const labels = labelClocks(Float64Array.from(clocks), { grain: Grain[name], width: 1, origin: 0 }).strings();
      const isOutside = (clock, row) =>
        !(clock - readDate(labels[row]).clock >= 0 && clock - readDate(labels[row]).clock < longest);
      expect(clocks.filter(isOutside).map((clock) => clockText(clock))).toEqual([]);
    }),
  ),
);
