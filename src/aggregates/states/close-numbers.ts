// Orders long numbers that start alike, as ids and fine times do, and so have one nearest double.
import { copyInto } from '../../base/arrays.js';
import { add } from '../../columns/numbers/arithmetic.js';
import { toDoubles } from '../../columns/numbers/doubles.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { repeated } from '../../columns/numbers/repeated.js';
import { gatherNumbers } from '../../columns/rows/selection.js';
import { sortStretches } from '../../columns/rows/stretches.js';
import { integersAt } from '../../kernel/instance.js';
import { inRuns } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';

/** So few are sooner compared one by one. */
const FEW = 12;

/** Sorts `rows` by their values times `sign`, exactly and stably. None is missing. */
export function sortClose(rows: Int32Array, values: Numbers, sign: number): void {
  const order = (a: number, b: number): number => values.compare(a, values, b) * sign;
  if (rows.length <= FEW) return void rows.sort(order);
  withScratch(() => {
    const offsets = offsetsFromFirst(rows, values, sign);
    const items = integersAt(scratch.place(rows), rows.length);
    sortStretches(Int32Array.of(rows.length), offsets, items);
    forEachTie(offsets, 0, rows.length, (start, end) => items.subarray(start, end).sort(order));
    copyInto(rows, items);
  });
}

/** Visits each run of equal doubles from `from` to `to`. */
export function forEachTie(sorted: Float64Array, from: number, to: number, visit: Visit): void {
  for (let start = from, end = from + 1; start < to; start = end++) {
    while (end < to && sorted[end] === sorted[start]) end++;
    if (end - start > 1) visit(start, end);
  }
}

export type Visit = (start: number, end: number) => void;

/** Doubles of these keep the order of the values, and sixteen more of their digits. */
function offsetsFromFirst(rows: Int32Array, values: Numbers, sign: number): Float64Array {
  const first = values.at(rows[0])!;
  const offsets = scratch.doubles(rows.length);
  inRuns(rows.length, (run) =>
    withScratch(() => {
      const own = gatherNumbers(values, rows.subarray(run[0], run[0] + run.length));
      const base = repeated(first, run.length);
      copyInto(offsets, toDoubles(sign > 0 ? add(own, base, -1) : add(base, own, -1)), run[0]);
    }),
  );
  return offsets;
}
