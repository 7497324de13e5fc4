// Adds a column of numbers to denominations.
import { warm } from './accumulate';
import { isShort } from '../numbers/arithmetic';
import { addTo, CARRY_AT, indexDenominations, denominationOf, LIMB_DIGITS, Sums } from './denominations';
import { LIMB_BYTES, LONG_BITS, placeOf, valueOfTwo } from '../numbers/limbs';
import { isDense, itemAt, rowAt } from '../selection/selection';

/** The arguments of a sum: one or two columns in the layout of columns/numbers/numbers.ts. */
// @shared
@unmanaged
export class Operand {
  units: usize;
  limbs: usize;
  exponent: i32;
  /** Whether most rows are long, so that trying them as short ones is a waste. */
  isMostlyLong: u32;
}

/** Adds the values of `count` rows, at least one. Huge ones are listed instead; it returns how many. */
export function sumValues(sums: Sums, ids: usize, rows: usize, count: usize, list: usize, values: Operand): usize {
  indexDenominations(sums);
  if (values.isMostlyLong)
    return sumOthers(sums, ids, list, sumLongs(sums, ids, rows, count, list, values), list, values);
  if (sums.keyCount == 1 && isDense(rows, count) && addAll(sums, values, count)) return 0;
  const denomination = denominationOf(sums, values.exponent);
  warm(denomination, sums.keyCount, count);
  const listed = isDense(rows, count)
    ? sumShorts(denomination, ids, 0, count, list, values.units, true)
    : sumShorts(denomination, ids, rows, count, list, values.units, false);
  return sumOthers(sums, ids, list, listed, list, values);
}

/** For a lone key. Doubles add up exactly if the sum of their sizes is short; otherwise it returns false. */
function addAll(sums: Sums, values: Operand, count: usize): bool {
  const units = values.units;
  let totals = f64x2(count & 1 ? load<f64>(units + ((count - 1) << 3)) : 0, 0);
  let sizes = f64x2.abs(totals);
  for (let at = units; at + 8 < units + (count << 3); at += 16) {
    totals = f64x2.add(totals, v128.load(at));
    sizes = f64x2.add(sizes, f64x2.abs(v128.load(at)));
  }
  if (!isShort(f64x2.extract_lane(sizes, 0) + f64x2.extract_lane(sizes, 1))) return false;
  addTo(sums, 0, values.exponent, i64(f64x2.extract_lane(totals, 0) + f64x2.extract_lane(totals, 1)));
  return true;
}

/** Takes the short numbers, as far as they need no carrying, and lists the rest. */
// @inline
function sumShorts(words: usize, ids: usize, rows: usize, count: usize, list: usize, units: usize, dense: bool): usize {
  let listed: usize = 0;
  let i: usize = 0;
  do {
    const row = rowAt(rows, i, dense);
    const slot = words + (itemAt(ids, row) << 3);
    // A long or huge number becomes the greatest or the least i64.
    const value = i64(load<f64>(units + (row << 3)));
    const sum = load<i64>(slot) + value;
    if (((sum + CARRY_AT) | (value + CARRY_AT)) >= 0) store<i64>(slot, sum);
    else store<usize>(list + (listed++ << 2), row);
  } while (++i < count);
  return listed;
}

/** Takes the long numbers whose place is that of the first row, which is long, and lists the rest. */
function sumLongs(sums: Sums, ids: usize, rows: usize, count: usize, list: usize, values: Operand): usize {
  const units = values.units;
  const limbs = values.limbs;
  const place = placeOf(limbs + itemAt(rows, 0) * LIMB_BYTES);
  const lower = denominationOf(sums, place * LIMB_DIGITS);
  const upper = denominationOf(sums, (place + 2) * LIMB_DIGITS);
  let listed: usize = 0;
  let i: usize = 0;
  do {
    const row = itemAt(rows, i);
    const at = itemAt(ids, row) << 3;
    const x = limbs + row * LIMB_BYTES;
    const low = load<i64>(lower + at) + valueOfTwo(load<i64>(x));
    const high = load<i64>(upper + at) + valueOfTwo(load<i64>(x + 8));
    const otherness = (load<u64>(units + (row << 3)) ^ LONG_BITS) | u64(placeOf(x) ^ place);
    if ((otherness | (u64((low + CARRY_AT) | (high + CARRY_AT)) >> 63)) != 0) {
      store<usize>(list + (listed++ << 2), row);
    } else {
      store<i64>(lower + at, low);
      store<i64>(upper + at, high);
    }
  } while (++i < count);
  return listed;
}

function sumOthers(sums: Sums, ids: usize, rows: usize, count: usize, list: usize, values: Operand): usize {
  let listed: usize = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const id = itemAt(ids, row);
    const value = load<f64>(values.units + (row << 3));
    if (value == Infinity) {
      const limbs = values.limbs + row * LIMB_BYTES;
      const exponent = load<i32>(limbs, 16) * LIMB_DIGITS;
      addTo(sums, id, exponent, valueOfTwo(load<i64>(limbs)));
      addTo(sums, id, exponent + 2 * LIMB_DIGITS, valueOfTwo(load<i64>(limbs + 8)));
    } else if (isShort(value)) {
      addTo(sums, id, values.exponent, i64(value));
    } else {
      store<usize>(list + (listed++ << 2), row);
    }
  }
  return listed;
}
