// A pivot lays series side by side. These keep its rows, or its columns, in the order of the axis that they run along.
import { inOrder, ranksOfPositions } from '../../columns/rows/ranks.js';
import { Texts } from '../../columns/texts/texts.js';
import { range } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';
import type { Axis } from '../../query/result/plan.js';
import type { Operator } from './contract.js';
import { Grouping } from './grouping.js';
import { joinRanks, splitTotals } from './rows.js';
import { ranksAlong } from './series.js';

/** Orders rows by where their other keys first came, and then along the axis. Totals stay last. */
export const alongAxis: Operator<Axis> = {
  need: ({ others }) => (others.length > 0 ? { partitionBy: others, isWhole: false } : 'any batch'),
  start(axis, { ignoresCase }) {
    const series = new Grouping(axis.others, ignoresCase);
    return {
      look: (rows) => void series.idsOf(rows),
      apply(rows, emit) {
        const { details, totals } = splitTotals(rows);
        if (totals) emit({ ...totals, order: ranksOfPositions(totals.positions) });
        const { length } = details.positions;
        if (length === 0) return;
        const starts = axis.others.length > 0 ? series.firstPositions(series.idsOf(details)) : new Float64Array(length);
        emit({ ...details, order: joinRanks(ranksOfPositions(starts), ranksAlong(details, axis, ignoresCase)) });
      },
      free: () => series.free(),
    };
  },
};

export function valuesAlong(values: string[], axis: Axis, ignoresCase: boolean): string[] {
  return withScratch(() => {
    const cells = Texts.of(values);
    const positions = new Float64Array(range(0, values.length));
    const columns = Array.from({ length: axis.key + 1 }, () => cells);
    const ranks = joinRanks(ranksAlong({ columns, positions }, axis, ignoresCase), ranksOfPositions(positions));
    return Array.from(inOrder(ranks), (row) => values[row]);
  });
}
