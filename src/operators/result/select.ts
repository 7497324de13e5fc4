import { takeRows, withMissingRow } from '../../columns/rows/stacking.js';
import { TRUE, type Truths } from '../../columns/truths.js';
import { trueRows, type Vector } from '../../columns/vector.js';
import { range } from '../../kernel/ranges.js';
import type { Expr } from '../../query/expr.js';
import type { Refinement } from '../../query/result/plan.js';
import type { Operator } from './contract.js';
import { Expressions } from './expressions.js';
import { joinRanks, keep, TOTAL_POSITION, type Rows } from './rows.js';
import { sortRanks } from './sort-keys.js';
import { isLabel } from './totals.js';

export interface Selection extends Refinement {
  outputs: Expr[];
  /** For each output, the keys that a total must keep to have it. All, if it reads a window. */
  neededKeys?: number[][];
}

/** Keeps the rows that match `--having`, and every total; ranks them for `--sort`; and works out their outputs. */
export const select: Operator<Selection> = {
  need: () => 'any batch',
  start({ having, sort, outputs, neededKeys = [] }, { ignoresCase, noteUnit }) {
    const expressions = new Expressions(ignoresCase, noteUnit);

    function matching(rows: Rows, condition: Expr): Rows {
      const { positions } = rows;
      const isTotal = (row: number): boolean => positions[row] === TOTAL_POSITION;
      const truths = expressions.begin(rows).value<Truths>(condition, (row) => !isTotal(row));
      const all = range(0, positions.length);
      const hasTotals = positions.includes(TOTAL_POSITION);
      return keep(
        rows,
        hasTotals ? all.filter((row) => isTotal(row) || truths.values[row] === TRUE) : trueRows(truths, all),
      );
    }

    function withoutTotals(expr: Expr, keys: number[], { positions, columns }: Rows): Vector {
      const isShown = (row: number): boolean => !keys.some((key) => isLabel(columns[key], row));
      const sources = range(0, positions.length).map((row) => (isShown(row) ? row : positions.length));
      return takeRows(withMissingRow(expressions.value(expr, isShown)), sources);
    }

    return {
      apply(all, emit) {
        const rows = having ? matching(all, having) : all;
        if (rows.positions.length === 0) return;
        expressions.begin(rows);
        const order =
          sort.length > 0 ? joinRanks(...sort.map((key) => sortRanks(key, expressions)), rows.order) : rows.order;
        const hasBlanks = neededKeys.some((keys) => keys.length > 0) && rows.positions.includes(TOTAL_POSITION);
        const columns = outputs.map((expr, index) =>
          hasBlanks && neededKeys[index].length > 0
            ? withoutTotals(expr, neededKeys[index], rows)
            : expressions.value(expr),
        );
        emit({ columns, positions: rows.positions, order });
      },
    };
  },
};
