// Adds products that need more than one word to denominations. Each function lists the rows that it leaves.
import { isShort } from '../numbers/arithmetic';
import { LIMB_BYTES, limbAt, LONG_BITS, lowerLimb, placeOf, upperLimb } from '../numbers/limbs';
import { itemAt } from '../selection/selection';
import { denominationSlot, LIMB, LIMB_DIGITS, Sums } from './denominations';
import { addInRun, addWord, carryRun, openRun, wordsInRun } from './runs';
import { Operand } from './sums';

const PRODUCT_RUN = 7;

export function isSameColumn(a: Operand, b: Operand): bool {
  return a.units == b.units && a.exponent == b.exponent;
}

/** The variance of doubles: takes the long numbers whose place is that of the first row, which is long, and lists the rest. */
export function sumLongSquares(sums: Sums, ids: usize, rows: usize, count: usize, list: usize, values: Operand): usize {
  const units = values.units;
  const limbs = values.limbs;
  const place = placeOf(limbs + itemAt(rows, 0) * LIMB_BYTES);
  const exponent = 2 * place * LIMB_DIGITS;
  openRun(sums, exponent, PRODUCT_RUN);
  const run = denominationSlot(exponent);
  const words0 = wordsInRun(run, 0);
  const words1 = wordsInRun(run, 1);
  const words2 = wordsInRun(run, 2);
  const words3 = wordsInRun(run, 3);
  const words4 = wordsInRun(run, 4);
  const words5 = wordsInRun(run, 5);
  const words6 = wordsInRun(run, 6);
  let listed: usize = 0;
  let i: usize = 0;
  do {
    const row = itemAt(rows, i);
    const x = limbs + row * LIMB_BYTES;
    if (((load<u64>(units + (row << 3)) ^ LONG_BITS) | u64(placeOf(x) ^ place)) != 0) {
      store<usize>(list + (listed++ << 2), row);
      continue;
    }
    const id = itemAt(ids, row);
    const x0 = lowerLimb(load<i64>(x));
    const x1 = upperLimb(load<i64>(x));
    const x2 = lowerLimb(load<i64>(x + 8));
    const x3 = upperLimb(load<i64>(x + 8));
    let overflow = addWord(words0, id, x0 * x0);
    overflow |= addWord(words1, id, (x0 * x1) << 1);
    overflow |= addWord(words2, id, ((x0 * x2) << 1) + x1 * x1);
    overflow |= addWord(words3, id, (x0 * x3 + x1 * x2) << 1);
    overflow |= addWord(words4, id, ((x1 * x3) << 1) + x2 * x2);
    overflow |= addWord(words5, id, (x2 * x3) << 1);
    overflow |= addWord(words6, id, x3 * x3);
    if (overflow < 0) carryRun(sums, id, exponent, PRODUCT_RUN);
  } while (++i < count);
  return listed;
}

const SPARE_LIMBS = memory.data(2 * i32(LIMB_BYTES), 4);

/** Long multiplication of four limbs by four. */
export function sumOtherProducts(
  sums: Sums,
  ids: usize,
  rows: usize,
  count: usize,
  list: usize,
  a: Operand,
  b: Operand,
): usize {
  const isSquare = isSameColumn(a, b);
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const x = limbsOf(a, row, SPARE_LIMBS);
    const y = isSquare ? x : limbsOf(b, row, SPARE_LIMBS + LIMB_BYTES);
    if (min(x, y) == 0) {
      store<usize>(list + (listed++ << 2), row);
      continue;
    }
    const id = itemAt(ids, row);
    const exponent = exponentOf(a, x) + exponentOf(b, y);
    const x0 = limbAt(x, 0);
    const x1 = limbAt(x, 1);
    const x2 = limbAt(x, 2);
    const x3 = limbAt(x, 3);
    const y0 = limbAt(y, 0);
    const y1 = limbAt(y, 1);
    const y2 = limbAt(y, 2);
    const y3 = limbAt(y, 3);
    const denominations = denominationSlot(exponent);
    openRun(sums, exponent, PRODUCT_RUN);
    let overflow = addInRun(denominations, 0, id, x0 * y0);
    overflow |= addInRun(denominations, 1, id, x0 * y1 + x1 * y0);
    overflow |= addInRun(denominations, 2, id, x0 * y2 + x1 * y1 + x2 * y0);
    overflow |= addInRun(denominations, 3, id, x0 * y3 + x1 * y2 + x2 * y1 + x3 * y0);
    overflow |= addInRun(denominations, 4, id, x1 * y3 + x2 * y2 + x3 * y1);
    overflow |= addInRun(denominations, 5, id, x2 * y3 + x3 * y2);
    overflow |= addInRun(denominations, 6, id, x3 * y3);
    if (overflow < 0) carryRun(sums, id, exponent, PRODUCT_RUN);
  }
  return listed;
}

/** The address of a row's limbs, or 0 if it is huge. A short number is cut into limbs at `spare`. */
// @inline
function limbsOf(operand: Operand, row: usize, spare: usize): usize {
  const value = load<f64>(operand.units + (row << 3));
  if (value == Infinity) return operand.limbs + row * LIMB_BYTES;
  if (!isShort(value)) return 0;
  const units = i64(value);
  store<i32>(spare, i32(units % LIMB));
  store<i32>(spare, i32((units / LIMB) % LIMB), 4);
  store<i32>(spare, i32(units / (LIMB * LIMB)), 8);
  return spare;
}

// @inline
function exponentOf(operand: Operand, limbs: usize): i32 {
  return limbs - SPARE_LIMBS <= LIMB_BYTES ? operand.exponent : load<i32>(limbs, 16) * LIMB_DIGITS;
}
