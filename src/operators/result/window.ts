import { ranksOfPositions } from '../../columns/rows/ranks.js';
import { missingVector } from '../../columns/rows/stacking.js';
import type { Axis, WindowCall } from '../../query/result/plan.js';
import { WINDOWS, type Series } from '../../query/result/windows.js';
import type { Operator } from './contract.js';
import { Expressions } from './expressions.js';
import { emitInBatches, splitTotals, type Rows } from './rows.js';
import { linedUp, seriesOf, wholeSeries } from './series.js';

export interface Windowing {
  axis: Axis;
  calls: WindowCall[];
  /** Whether `--fill` has put the rows in the order of another key. */
  isCrossed: boolean;
}

export function goesInOrder({ name }: WindowCall): boolean {
  return WINDOWS.get(name)!.goesInOrder;
}

/** Adds a column for each call. A total is in no series, so its cells are missing. */
export const windows: Operator<Windowing> = {
  need: ({ axis }) => wholeSeries(axis),
  start({ axis, calls, isCrossed }, { ignoresCase, noteUnit }) {
    const expressions = new Expressions(ignoresCase, noteUnit);
    const isOrdered = calls.some(goesInOrder);

    function inSeries(rows: Rows): Series & { rows: Rows } {
      if (isOrdered) return linedUp(rows, axis, ignoresCase, isCrossed);
      return { rows, ids: seriesOf(rows, axis, ignoresCase).ids, steps: rows.positions };
    }

    function withWindows(details: Rows): Rows {
      const { rows, ...series } = inSeries(details);
      const result = { ...rows, columns: [...rows.columns] };
      expressions.begin(result);
      for (const { name, expr, size } of calls)
        result.columns.push(WINDOWS.get(name)!.of(expressions.value(expr), series, size));
      return result;
    }

    function withBlanks({ columns, positions, order }: Rows): Rows {
      const types = calls.map(({ name, expr }) => (WINDOWS.get(name)!.gives === 'argument' ? expr.type : 'number'));
      return {
        columns: [...columns, ...types.map((type) => missingVector(type, positions.length))],
        positions,
        order: order ?? (isOrdered ? ranksOfPositions(positions) : undefined),
      };
    }

    return {
      apply(all, emit) {
        const { details, totals } = splitTotals(all);
        if (details.positions.length > 0) emitInBatches(withWindows(details), emit);
        if (totals) emit(withBlanks(totals));
      },
    };
  },
};
