// A total is a row at `TOTAL_POSITION`. The keys that it does not keep are *labels*: empty cells of a type of their own,
// so that no key is ever taken for one. The runtime makes totals by merging states; this puts them in their places.
import { ranksOfPositions } from '../../columns/rows/ranks.js';
import { rowsWithByte } from '../../columns/rows/selection.js';
import { Texts } from '../../columns/texts/texts.js';
import type { Vector } from '../../columns/vector.js';
import { range } from '../../kernel/ranges.js';
import type { Operator } from './contract.js';
import { Grouping } from './grouping.js';
import { joinRanks, keep, TOTAL_POSITION, type Rows } from './rows.js';

const LABEL = 0xff;

export function labels(length: number): Texts {
  return Texts.filled(length, '').typed(LABEL);
}

export function isLabel(column: Vector, row: number): boolean {
  return column.type === 'text' && column.typeAt(row) === LABEL;
}

/** The rows whose cell in this column is a label. */
export function labelRows(column: Vector): Int32Array {
  return column.type === 'text' && column.types
    ? rowsWithByte(column.types, LABEL, range(0, column.length))
    : range(0, 0);
}

/** Totals, parted by which of their keys are labels. */
export function setsOfTotals(totals: Rows): Rows[] {
  const masks = new Float64Array(totals.positions.length);
  totals.columns.forEach((column, key) => labelRows(column).forEach((row) => (masks[row] += 2 ** key)));
  const all = range(0, masks.length);
  const rowsWith = (mask: number): Int32Array => all.filter((row) => masks[row] === mask);
  return [...new Set(masks)].map((mask) => keep(totals, rowsWith(mask)));
}

/**
 * Which keys each set of totals keeps. They are the leading keys, in every number; with a pivot, each set comes with
 * and without the pivoted key, for the totals' rows and their column.
 */
export function groupingsOf(keyCount: number, pivot?: number): number[][] {
  const rowKeys = Array.from({ length: keyCount }, (_, key) => key).filter((key) => key !== pivot);
  const prefixes = rowKeys.map((_, length) => rowKeys.slice(0, length));
  return pivot === undefined ? prefixes : [...prefixes, rowKeys, ...prefixes.map((prefix) => [...prefix, pivot])];
}

/**
 * Orders rows of so many keys by where each of their leading keys first came, which brings a subtotal's rows together
 * and puts it after them. A subtotal with no row left is dropped.
 */
export const subtotals: Operator<number> = {
  need: () => ({ partitionBy: [0], isWhole: false }),
  start(keyCount, { ignoresCase }) {
    const levels = Array.from(range(1, keyCount), (depth) => new Grouping([...range(0, depth)], ignoresCase));
    return {
      look: (rows) => levels.forEach((level) => level.idsOf(rows)),
      apply(rows, emit) {
        const isShown = new Uint8Array(rows.positions.length).fill(1);
        const ranks = levels.map((level, key) => {
          const starts = level.firstPositions(level.idsOf(rows));
          const labelled = labelRows(rows.columns[key]);
          for (const row of labelled) starts[row] = 0;
          for (let row = 0; row < starts.length; row++) if (starts[row] === TOTAL_POSITION) isShown[row] = 0;
          for (const row of labelled) starts[row] = TOTAL_POSITION;
          return ranksOfPositions(starts);
        });
        const all = range(0, isShown.length);
        emit(
          keep({ ...rows, order: joinRanks(...ranks) }, isShown.includes(0) ? all.filter((row) => isShown[row]) : all),
        );
      },
      free: () => levels.forEach((level) => level.free()),
    };
  },
};
