// The quick ways to order rows and dates give what the plain ones do.
import { expect, test } from 'vitest';
import { Dates } from '../../src/columns/dates/dates.js';
import { compareDates, ranksBy } from '../../src/columns/dates/order.js';
import {
  inOrder,
  inOrderOfPositions,
  portableRank,
  ranksOfDoubles,
  ranksOfPositions,
  slicesOf,
} from '../../src/columns/rows/ranks.js';
import { FALSE, TRUE, UNKNOWN } from '../../src/columns/truths.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { inOrderOfSteps } from '../../src/operators/result/series.js';
import { DAY, NO_ZONE, WHOLE_DAY } from '../../src/scalars/dates.js';
import { Decimal } from '../../src/scalars/decimal.js';
import { rolls } from './dice.js';

function positionsOf(dice) {
  const [base, spread] = [dice.pick([0, 2 ** 40]), dice.pick([1, 100, 2 ** 13, 2 ** 30])];
  const position = () => (dice.oneIn(5000) ? Number.MAX_SAFE_INTEGER : base + dice.below(spread));
  return Float64Array.from(dice.list(dice.pick([1, 2, 3, 300, 5000]), position));
}

test('sorts positions stably', () =>
  rolls(60, (dice) =>
    withScratch(() => {
      const [positions, limit] = [positionsOf(dice), dice.pick([Infinity, 2])];
      const expected = [...positions.keys()].sort((a, b) => positions[a] - positions[b]).slice(0, limit);
      expect([...inOrderOfPositions(positions, limit)]).toEqual(expected);
    }),
  ));

function doublesOf(dice) {
  const [base, unit] = [dice.pick([0, -40, 2 ** 30, -(2 ** 52)]), dice.pick([1, 1, 0.1, 2 ** 47])];
  const double = () => (dice.oneIn(10) ? dice.pick([NaN, -0]) : base + unit * dice.below(50));
  return Float64Array.from(dice.list(dice.pick([1, 2, 300]), double));
}

/** Missing ones come last. */
const orderOf = (a, b, direction = 1) => isNaN(a) - isNaN(b) || (a - b) * direction || 0;

test('ranks doubles in either direction', () =>
  rolls(60, (dice) =>
    withScratch(() => {
      const [doubles, direction] = [doublesOf(dice), dice.pick([1, -1])];
      const expected = [...doubles.keys()].sort((a, b) => orderOf(doubles[a], doubles[b], direction));
      expect([...inOrder(ranksOfDoubles(doubles, direction < 0))]).toEqual(expected);
    }),
  ));

test('sorts rows by series and step, however far apart those are', () =>
  rolls(100, (dice) =>
    withScratch(() => {
      const steps = doublesOf(dice);
      const ids = Int32Array.from(steps, () => dice.below(5));
      const expected = [...ids.keys()].sort((a, b) => ids[a] - ids[b] || orderOf(steps[a], steps[b]));
      expect([...inOrderOfSteps({ ids, steps })]).toEqual(expected);
    }),
  ));

test('finds the slices of rows, in order or not', () =>
  rolls(60, (dice) =>
    withScratch(() => {
      const positions = dice.oneIn(2) ? positionsOf(dice).sort() : positionsOf(dice);
      const bounds = Float64Array.from(dice.list(dice.below(9), () => dice.pick(positions))).sort();
      const portable = [...bounds.keys()].map((index) => portableRank(ranksOfPositions(bounds), index));
      const expected = Array.from(positions, (position) => bounds.filter((bound) => bound <= position).length);
      expect([...slicesOf(ranksOfPositions(positions), portable)]).toEqual(expected);
    }),
  ));

/** Moments within a few days of one another, in a year that may be too far off for microseconds. */
function datesOf(dice, firstDay) {
  return Dates.from(300, () => {
    const [day, offset] = [(firstDay + dice.below(3)) * DAY, dice.pick([WHOLE_DAY, NO_ZONE, 0, 3600, -7200])];
    if (dice.oneIn(20)) return null;
    if (offset === WHOLE_DAY) return { clock: day, nanos: 0, offset };
    return { clock: day + dice.pick([0, 3600, 7200, DAY - 1]), nanos: dice.pick([0, 0, 1, 5000]), offset };
  });
}

test('compares dates as Dates.compare does', () =>
  rolls(20, (dice) =>
    withScratch(() => {
      const firstDay = dice.pick([-1, 19_000]);
      const [a, b] = dice.list(2, () => datesOf(dice, firstDay));
      const truths = dice.list(3, () => dice.pick([TRUE, FALSE]));
      const expected = dice.list(a.length, (row) => truths[1 + Math.sign(a.compare(b, row))] ?? UNKNOWN);
      expect([...compareDates(a, b, truths).values]).toEqual(expected);
    }),
  ));

test('ranks dates by their exact instants', () =>
  rolls(20, (dice) =>
    withScratch(() => {
      const dates = datesOf(dice, dice.pick([-700_000, -1, 19_000, 104_248, 2_900_000]));
      const instantOf = ({ clock, nanos, offset }) =>
        Decimal.of(clock - (offset < NO_ZONE ? offset : 0)).plus(new Decimal(BigInt(nanos), 9));
      const ranks = ranksBy(dates);
      expect(dice.list(dates.length, (row) => ranks.at(row)?.toString())).toEqual(
        dice.list(dates.length, (row) => (dates.isMissing(row) ? undefined : instantOf(dates.at(row)).toString())),
      );
    }),
  ));
