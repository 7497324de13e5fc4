// Adds the products of two columns of numbers to denominations.
import { isDense, itemAt, rowAt } from '../selection/selection';
import { warm } from './accumulate';
import { CARRY_AT, denominationOf, indexDenominations, Sums } from './denominations';
import { isSameColumn, sumLongSquares, sumOtherProducts } from './long-products';
import { Operand } from './sums';

/** As `sumValues`, for the products of two columns. */
export function sumProducts(
  sums: Sums,
  ids: usize,
  rows: usize,
  count: usize,
  list: usize,
  a: Operand,
  b: Operand,
): usize {
  indexDenominations(sums);
  if (a.isMostlyLong && isSameColumn(a, b)) {
    return sumOtherProducts(sums, ids, list, sumLongSquares(sums, ids, rows, count, list, a), list, a, b);
  }
  if (a.isMostlyLong | b.isMostlyLong) return sumOtherProducts(sums, ids, rows, count, list, a, b);
  const denomination = denominationOf(sums, a.exponent + b.exponent);
  warm(denomination, sums.keyCount, count);
  const listed = isDense(rows, count)
    ? sumShortProducts(denomination, ids, 0, count, list, a.units, b.units, true)
    : sumShortProducts(denomination, ids, rows, count, list, a.units, b.units, false);
  return sumOtherProducts(sums, ids, list, listed, list, a, b);
}

/** Takes the products that fit a word, as far as they need no carrying, and lists the rest. */
// @inline
function sumShortProducts(
  words: usize,
  ids: usize,
  rows: usize,
  count: usize,
  list: usize,
  a: usize,
  b: usize,
  dense: bool,
): usize {
  let listed: usize = 0;
  let i: usize = 0;
  do {
    const row = rowAt(rows, i, dense);
    const slot = words + (itemAt(ids, row) << 3);
    const x = load<f64>(a + (row << 3));
    const y = load<f64>(b + (row << 3));
    const sum = load<i64>(slot) + i64(x) * i64(y);
    if (u32(abs(x * y) < 4e18) & u32(sum + CARRY_AT >= 0)) store<i64>(slot, sum);
    else store<usize>(list + (listed++ << 2), row);
  } while (++i < count);
  return listed;
}
