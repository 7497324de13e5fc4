// Sorts whole partitions into their series, for the operators that run along a key.
import { copyInto } from '../../base/arrays.js';
import { inOrder, inOrderOfPositions, ranksOfDoubles, ranksOfPositions } from '../../columns/rows/ranks.js';
import { gatherDoubles, gatherIntegers, offsetBy } from '../../columns/rows/selection.js';
import type { Texts } from '../../columns/texts/texts.js';
import { range } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import { stepsOf } from '../../query/functions/steps.js';
import type { Axis } from '../../query/result/plan.js';
import type { Series } from '../../query/result/windows.js';
import type { Need } from './contract.js';
import { Expressions } from './expressions.js';
import { Grouping } from './grouping.js';
import { joinRanks, take, type Rows } from './rows.js';
import { sortRanks } from './sort-keys.js';

export function wholeSeries({ others }: Axis): Need {
  return { partitionBy: others, isWhole: true };
}

/** The id of each row's series, and where in the input that began. */
export function seriesOf(
  rows: Rows,
  { others }: Axis,
  ignoresCase: boolean,
): { ids: Int32Array; count: number; starts: Float64Array } {
  const grouping = new Grouping(others, ignoresCase);
  try {
    const ids = grouping.idsOf(rows);
    return { ids, count: grouping.keys.size, starts: grouping.firstPositions(ids) };
  } finally {
    grouping.free();
  }
}

export function stepsAlong({ columns }: Rows, { key, madeBy }: Axis): Float64Array {
  return stepsOf(madeBy!)!.toSteps(columns[key] as Texts);
}

export function ranksAlong(rows: Rows, axis: Axis, ignoresCase: boolean): Texts {
  if (axis.madeBy) return ranksOfDoubles(stepsAlong(rows, axis));
  if (!axis.places) return sortRanks(axis.order, new Expressions(ignoresCase).begin(rows));
  const places = new Map(axis.places);
  const { codes, values } = (rows.columns[axis.key] as Texts).coded();
  const known = values.map((text) => places.get(text) ?? NaN);
  return ranksOfDoubles(Float64Array.from(codes, (code) => known[code]));
}

/** Which the rows are, a series after another and each by its steps. */
export function inOrderOfSteps({ ids, steps }: Series): Int32Array {
  const sorted = scratch.integers(ids.length);
  withScratch(() => {
    const places = placesOfSteps({ ids, steps });
    const ranks = (): Texts => joinRanks(ranksOfPositions(offsetBy(0, ids)), ranksOfDoubles(steps));
    copyInto(sorted, places ? inOrderOfPositions(places) : inOrder(ranks()));
  });
  return sorted;
}

/** One whole number for each row's series and step, if they fit in one, which is several times as quick to sort by. */
function placesOfSteps({ ids, steps }: Series): Float64Array | undefined {
  let [first, last] = [Infinity, -Infinity];
  for (let row = 0; row < steps.length; row++) {
    if (steps[row] < first) first = steps[row];
    if (steps[row] > last) last = steps[row];
  }
  const missing = last - first + 1;
  const places = scratch.doubles(steps.length);
  for (let row = 0; row < steps.length; row++) {
    places[row] = ids[row] * (missing + 1) + (Number.isNaN(steps[row]) ? missing : steps[row] - first);
    if (!Number.isSafeInteger(places[row]) || steps[row] - Math.floor(steps[row]) > 0) return undefined;
  }
  return places;
}

/**
 * The rows, a series after another and each along the axis. That becomes their order, unless they have one. If that one
 * `crosses` the series, it only says which of them comes first.
 */
export function linedUp(rows: Rows, axis: Axis, ignoresCase: boolean, crosses = false): Series & { rows: Rows } {
  const { ids, starts } = seriesOf(rows, axis, ignoresCase);
  const steps = axis.madeBy && stepsAlong(rows, axis);
  const along = steps ? ranksOfDoubles(steps) : ranksAlong(rows, axis, ignoresCase);
  const sorted = steps ? inOrderOfSteps({ ids, steps }) : inOrderAlong(rows, ids, along);
  const given = rows.order && crosses ? joinRanks(leastOfSeries(rows.order, ids), along) : rows.order;
  return {
    rows: take({ ...rows, order: given ?? joinRanks(ranksOfPositions(starts), along) }, sorted),
    ids: gatherIntegers(ids, sorted),
    steps: steps ? gatherDoubles(steps, sorted) : offsetBy(0, range(0, sorted.length)),
  };
}

/** Two keys may sort alike, as 1 and 1.0 do, and then go as the rows do. */
function inOrderAlong({ order, positions }: Rows, ids: Int32Array, along: Texts): Int32Array {
  const sorted = scratch.integers(ids.length);
  withScratch(() =>
    copyInto(sorted, inOrder(joinRanks(ranksOfPositions(offsetBy(0, ids)), along, order, ranksOfPositions(positions)))),
  );
  return sorted;
}

/** For each row, the least rank in its series. */
function leastOfSeries(ranks: Texts, ids: Int32Array): Texts {
  const sorted = inOrder(ranks);
  const leaders = scratch.integers(ids.length);
  for (let at = sorted.length - 1; at >= 0; at--) leaders[ids[sorted[at]]] = sorted[at];
  return ranks.take(gatherIntegers(leaders, ids));
}
