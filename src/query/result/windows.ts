// Windows: what a group's value is among those of its series.
import type { Dates } from '../../columns/dates/dates.js';
import { ranksBy } from '../../columns/dates/order.js';
import { add } from '../../columns/numbers/arithmetic.js';
import { divide } from '../../columns/numbers/doubles.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { inOrder, ranksOf, ranksOfPositions } from '../../columns/rows/ranks.js';
import { runningSums } from '../../columns/numbers/running-sums.js';
import { gatherDoubles, gatherIntegers, gatherNumbers } from '../../columns/rows/selection.js';
import { testTexts } from '../../columns/texts/operations.js';
import { joinFields } from '../../columns/texts/spans.js';
import { stacked, takeRows, withMissingRow } from '../../columns/rows/stacking.js';
import { Texts } from '../../columns/texts/texts.js';
import { TRUE } from '../../columns/truths.js';
import type { Vector } from '../../columns/vector.js';
import { TextTest } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';

/** For a window that goes in order, the rows are sorted by these two. Neighbours' steps differ by 1. */
export interface Series {
  ids: Int32Array;
  /** NaN for a missing period, which comes last. */
  steps: Float64Array;
}

export interface Window {
  usage: string;
  help: string;
  /** `any` gives a value of the argument's own type. */
  takes: 'any' | 'number' | 'ordered';
  gives: 'argument' | 'number' | 'count';
  size?: 'optional' | 'required';
  goesInOrder: boolean;
  of(values: Vector, series: Series, size: number): Vector;
}

const lag: Window = {
  usage: 'lag(AGG), lag(AGG, N)',
  help: 'AGG one step, or N steps, earlier along the last key',
  takes: 'any',
  gives: 'argument',
  size: 'optional',
  goesInOrder: true,
  of: (values, series, size) => shifted(values, series, -size),
};

const lead: Window = {
  ...lag,
  usage: 'lead(AGG), lead(AGG, N)',
  help: 'AGG one step, or N steps, later along the last key',
  of: shifted,
};

const cumsum: Window = {
  usage: 'cumsum(AGG)',
  help: 'the running total of AGG along the last key',
  takes: 'number',
  gives: 'argument',
  goesInOrder: true,
  of: (values, { ids }) => runningSums(values as Numbers, ids),
};

const movingMean: Window = {
  usage: 'moving_mean(AGG, N)',
  help: 'the mean of the values that AGG has in this step and the N - 1 before it',
  takes: 'number',
  gives: 'number',
  size: 'required',
  goesInOrder: true,
  of(values, series, size) {
    const { ids, steps } = series;
    const before = firstRowsFrom(series, 1 - size);
    for (let row = 0; row < ids.length; row++) {
      const first = Number.isNaN(steps[row]) ? row : before[row];
      before[row] = first > 0 && ids[first - 1] === ids[row] ? first - 1 : ids.length;
    }
    const sumsOf = (numbers: Numbers): Numbers => {
      const sums = runningSums(numbers, ids);
      return add(sums, gatherNumbers(stacked([sums, new Numbers(Float64Array.of(0))]), before), -1);
    };
    const numbers = values as Numbers;
    return divide(sumsOf(numbers), sumsOf(new Numbers(numbers.units.map((units) => (Number.isNaN(units) ? 0 : 1)))));
  },
};

const rank: Window = {
  usage: 'rank(AGG)',
  help: 'the place of AGG among the values of the last key: 1 is the highest, and ties share the lower number',
  takes: 'ordered',
  gives: 'count',
  goesInOrder: false,
  of(vector, { ids }) {
    const values = ranksBy(vector as Numbers | Dates);
    const ranks = ranksOf(values, true);
    const order = inOrder(Texts.ofSpans(joinFields([ranksOfPositions(new Float64Array(ids)), ranks])));
    const places = placesAmong(ranks.take(order), gatherIntegers(ids, order), gatherDoubles(values.units, order));
    const units = scratch.doubles(ids.length);
    kernel.scatterEights(places.byteOffset, scratch.place(order), ids.length, units.byteOffset);
    return new Numbers(units);
  },
};

export const WINDOWS: ReadonlyMap<string, Window> = new Map(
  Object.entries({ lag, lead, cumsum, moving_mean: movingMean, rank }),
);

/** For the ranks of values that are sorted by series, and then from the highest. */
function placesAmong(ranks: Texts, ids: Int32Array, units: Float64Array): Float64Array {
  const [earlier, later] = [0, 1].map((start) => ranks.take(range(start, start + ids.length - 1)));
  const { values: tiesWithNext } = testTexts(TextTest.Equals, earlier, later);
  const places = scratch.doubles(ids.length);
  for (let row = 0, start = 0; row < ids.length; row++) {
    if (ids[row] !== ids[start]) start = row;
    if (Number.isNaN(units[row])) places[row] = NaN;
    else places[row] = row > start && tiesWithNext[row - 1] === TRUE ? places[row - 1] : row - start + 1;
  }
  return places;
}

function shifted(values: Vector, series: Series, by: number): Vector {
  const { ids, steps } = series;
  const sources = firstRowsFrom(series, by);
  for (let row = 0; row < ids.length; row++) {
    const source = sources[row];
    if (source < ids.length && (ids[source] !== ids[row] || steps[source] !== steps[row] + by))
      sources[row] = ids.length;
  }
  return takeRows(withMissingRow(values), sources);
}

/** For each row, the first that does not come before the step `by` from its own. */
function firstRowsFrom({ ids, steps }: Series, by: number): Int32Array {
  const found = scratch.integers(ids.length);
  for (let row = 0, other = 0; row < ids.length; row++) {
    const wanted = steps[row] + by;
    while (other < ids.length && (ids[other] === ids[row] ? steps[other] < wanted : other < row)) other++;
    found[row] = other;
  }
  return found;
}
