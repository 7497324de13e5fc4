// Adds to each series the periods or bins that it lacks, as groups that have no rows.
import { dataError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { grouped } from '../../base/wording.js';
import { ranksOfDoubles, ranksOfPositions } from '../../columns/rows/ranks.js';
import { gatherDoubles, gatherIntegers } from '../../columns/rows/selection.js';
import { takeRows } from '../../columns/rows/stacking.js';
import type { Texts } from '../../columns/texts/texts.js';
import { asTexts } from '../../columns/vector.js';
import { withScratch } from '../../kernel/scratch.js';
import { stepsOf } from '../../query/functions/steps.js';
import type { Axis, Filling } from '../../query/result/plan.js';
import type { Series } from '../../query/result/windows.js';
import type { Emit, Operator, Survey } from './contract.js';
import { Expressions } from './expressions.js';
import { batchesOf, batchLength, joinRanks, splitTotals, take, type Rows } from './rows.js';
import { inOrderOfSteps, seriesOf, stepsAlong, wholeSeries } from './series.js';
import { isLabel, setsOfTotals } from './totals.js';

export interface Extent {
  first: number;
  last: number;
  seriesCount: number;
  /** How many groups have a step. */
  present: number;
}

export const extent: Survey<Axis, Extent> = {
  need: wholeSeries,
  of(rows, axis, { ignoresCase }) {
    const found = { first: Infinity, last: -Infinity, seriesCount: 0, present: 0 };
    const { details } = splitTotals(rows);
    if (details.positions.length === 0) return found;
    for (const step of stepsAlong(details, axis)) {
      if (Number.isNaN(step)) continue;
      found.first = Math.min(found.first, step);
      found.last = Math.max(found.last, step);
      found.present++;
    }
    return { ...found, seriesCount: seriesOf(details, axis, ignoresCase).count };
  },
  merge: (a, b) => ({
    first: Math.min(a.first, b.first),
    last: Math.max(a.last, b.last),
    seriesCount: a.seriesCount + b.seriesCount,
    present: a.present + b.present,
  }),
};

export function refuseLongFill({ first, last, seriesCount, present }: Extent): void {
  const added = present > 0 ? (last - first + 1) * seriesCount - present : 0;
  if (added <= LIMITS.filledRows) return;
  throw dataError({
    reason: `--fill would add ${grouped(added)} rows, more than the limit of ${grouped(LIMITS.filledRows)}`,
    hint: 'use a longer period or a wider bin, or leave out stray values with --where',
  });
}

/** Some absent steps, each with a row of its series. */
interface Gaps {
  siblings: Int32Array;
  steps: Float64Array;
}

export const fill: Operator<Extent & { axis: Filling }> = {
  need: ({ axis }) => wholeSeries(axis),
  start({ axis, ...bounds }, { ignoresCase, emptyGroup }) {
    const { key, others, madeBy, implied } = axis;
    const expressions = new Expressions(ignoresCase);

    /** Series go as they first came. Where the steps are the leading key, the result goes by them first. */
    function orderOf(starts: Float64Array, steps: Float64Array): Texts {
      const ranks = [ranksOfPositions(starts), ranksOfDoubles(steps)];
      return joinRanks(...(others.every((other) => other > key) ? ranks.reverse() : ranks));
    }

    function absentRows(rows: Rows, starts: Float64Array, empty: Rows, { siblings, steps }: Gaps): Rows {
      const zeros = new Int32Array(steps.length);
      const isKept = (index: number): boolean => others.includes(index) || isLabel(rows.columns[index], 0);
      const columns = empty.columns.map((column, index) =>
        isKept(index) ? takeRows(rows.columns[index], siblings) : takeRows(column, zeros),
      );
      const positions = gatherDoubles(starts, siblings);
      columns[key] = typedLike(stepsOf(madeBy!)!.toLabels(steps), rows.columns[key] as Texts);
      expressions.begin({ columns, positions });
      for (const { key: own, expr } of implied)
        if (!isKept(own)) columns[own] = typedLike(asTexts(expressions.value(expr)), rows.columns[own] as Texts);
      return { columns, positions, order: orderOf(positions, steps) };
    }

    function fillSeries(rows: Rows, emit: Emit): void {
      const { ids, starts } = seriesOf(rows, axis, ignoresCase);
      const steps = stepsAlong(rows, axis);
      const sorted = inOrderOfSteps({ ids, steps });
      for (const batch of batchesOf(sorted.length, rows.columns.length)) {
        withScratch(() => {
          const own = gatherIntegers(sorted, batch);
          emit({ ...take(rows, own), order: orderOf(gatherDoubles(starts, own), gatherDoubles(steps, own)) });
        });
      }
      const series = { ids: gatherIntegers(ids, sorted), steps: gatherDoubles(steps, sorted) };
      emptyGroup((empty) => {
        for (const gaps of gapsOf(series, bounds, batchLength(rows.columns.length))) {
          withScratch(() =>
            emit(absentRows(rows, starts, empty, { ...gaps, siblings: gatherIntegers(sorted, gaps.siblings) })),
          );
        }
      });
    }

    return {
      apply(all, emit) {
        const { details, totals } = splitTotals(all);
        if (details.positions.length > 0) fillSeries(details, emit);
        const emitTotals: Emit = (rows) => emit({ ...rows, order: ranksOfPositions(rows.positions) });
        for (const set of totals ? setsOfTotals(totals) : []) {
          if (isLabel(set.columns[key], 0)) emitTotals(set);
          else fillSeries(set, emitTotals);
        }
      },
    };
  },
};

/** A label has the type that the key's own cells have. */
function typedLike(labels: Texts, key: Texts): Texts {
  for (let row = 0; row < key.length; row++) if (!key.isMissing(row)) return labels.typed(key.typeAt(row));
  return labels;
}

/** Batches of gaps, each of which lasts until the next. */
function* gapsOf({ ids, steps }: Series, { first, last }: Extent, length: number): Generator<Gaps> {
  const gaps = { siblings: new Int32Array(length), steps: new Float64Array(length) };
  let count = 0;
  for (let start = 0, row = 0; start < ids.length; start = row) {
    for (let step = first; step <= last; step++) {
      // A week may have a row in each of two years.
      const before = row;
      while (row < ids.length && ids[row] === ids[start] && steps[row] === step) row++;
      if (row > before) continue;
      gaps.siblings[count] = start;
      gaps.steps[count++] = step;
      if (count < length) continue;
      yield gaps;
      count = 0;
    }
    while (row < ids.length && ids[row] === ids[start]) row++;
  }
  if (count > 0) yield { siblings: gaps.siblings.subarray(0, count), steps: gaps.steps.subarray(0, count) };
}
