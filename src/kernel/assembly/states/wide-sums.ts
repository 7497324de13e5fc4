import { findLimbs, foundCount, foundLimbs, foundPlace, NumberColumn } from '../numbers/column';
import { limbAt } from '../numbers/limbs';
import { operate, Operator } from '../numbers/long-arithmetic';
import { place, totalAt, width } from '../numbers/total';
import { itemAt } from '../selection/selection';
import { denominationSlot, indexDenominations, LIMB_DIGITS, Sums } from './denominations';
import { addInRun, carryRun, openRun } from './runs';

/** Adds those of the `count` listed rows that are wide, and returns how many others it has left in the list. */
export function sumWide(sums: Sums, ids: usize, list: usize, count: usize, values: NumberColumn): usize {
  indexDenominations(sums);
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(list, i);
    if (!findLimbs(values, row)) {
      store<usize>(list + (listed++ << 2), row);
      continue;
    }
    addLimbs(sums, itemAt(ids, row), foundPlace * LIMB_DIGITS, foundLimbs, foundCount, false);
  }
  return listed;
}

/** As `sumWide`, for the products of two columns. */
export function sumWideProducts(
  sums: Sums,
  ids: usize,
  list: usize,
  count: usize,
  a: NumberColumn,
  b: NumberColumn,
): usize {
  indexDenominations(sums);
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(list, i);
    if (!operate(Operator.Multiply, a, b, row)) {
      store<usize>(list + (listed++ << 2), row);
      continue;
    }
    addLimbs(sums, itemAt(ids, row), place * LIMB_DIGITS, 0, width - 1, true);
  }
  return listed;
}

/** Adds so many limbs, or so many of the total's. */
// @inline
function addLimbs(sums: Sums, id: usize, exponent: i32, limbs: usize, count: usize, isTotal: bool): void {
  openRun(sums, exponent, i32(count));
  const run = denominationSlot(exponent);
  let overflow: i64 = 0;
  let limb: usize = 0;
  do overflow |= addInRun(run, limb, id, isTotal ? totalAt(limb) : limbAt(limbs, limb));
  while (++limb < count);
  if (overflow < 0) carryRun(sums, id, exponent, i32(count));
}
