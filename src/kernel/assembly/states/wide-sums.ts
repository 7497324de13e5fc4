import { findLimbs, foundCount, foundLimbs, foundPlace, NumberColumn } from '../numbers/column';
import { limbAt } from '../numbers/limbs';
import { operate, Operator } from '../numbers/long-arithmetic';
import { place, totalAt, width } from '../numbers/total';
import { itemAt } from '../selection/selection';
import { addTo, indexDenominations, LIMB_DIGITS, Sums } from './denominations';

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
    for (let limb: usize = 0; limb < foundCount; limb++)
      addTo(sums, itemAt(ids, row), (foundPlace + i32(limb)) * LIMB_DIGITS, limbAt(foundLimbs, limb));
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
    for (let limb: usize = 0; limb + 1 < width; limb++)
      addTo(sums, itemAt(ids, row), (place + i32(limb)) * LIMB_DIGITS, totalAt(limb));
  }
  return listed;
}
