// Adds the cubes or fourth powers of a column of numbers to denominations, by long multiplication of their limbs.
import { HUGE, limbsAt, LONG, NumberColumn, unitsAt } from '../numbers/column';
import { itemAt } from '../selection/selection';
import { addTo, denominationSlot, indexDenominations, LIMB, LIMB_DIGITS, Sums } from './denominations';
import { addLongPower } from './long-powers';
import { addInRun, carryRun, openRun } from './runs';

// A number and its square as i64 limbs, lowest first, with no leading zeros.
const BASE = memory.data(4 * 8, 8);
const SQUARE = memory.data(8 * 8, 8);

/** As `sumValues`, for a `degree` of 3 or 4. */
export function sumPowers(
  sums: Sums,
  ids: usize,
  rows: usize,
  count: usize,
  list: usize,
  values: NumberColumn,
  degree: i32,
): usize {
  indexDenominations(sums);
  let listed: usize = 0;
  const exponent = -degree * values.scale;
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const id = itemAt(ids, row);
    const units = unitsAt(values, row);
    if (abs(units) < f64(LIMB)) addPowerOfLimb(sums, id, exponent, i64(units), degree);
    else if (units == LONG) addLongPower(sums, id, limbsAt(values, row), degree);
    else if (units != HUGE) addShortPower(sums, id, exponent, i64(units), degree);
    else store<usize>(list + (listed++ << 2), row);
  }
  return listed;
}

// @inline
function addPowerOfLimb(sums: Sums, id: usize, exponent: i32, limb: i64, degree: i32): void {
  const high = (limb * limb) / LIMB;
  const low = limb * limb - high * LIMB;
  const run = denominationSlot(exponent);
  openRun(sums, exponent, degree - 1);
  let overflow = addInRun(run, 0, id, low * (degree == 3 ? limb : low));
  overflow |= addInRun(run, 1, id, high * (degree == 3 ? limb : 2 * low));
  if (degree == 4) overflow |= addInRun(run, 2, id, high * high);
  if (overflow < 0) carryRun(sums, id, exponent, degree - 1);
}

/** It opens no more denominations than the number needs, since every key pays for each. */
function addShortPower(sums: Sums, id: usize, exponent: i32, units: i64, degree: i32): void {
  const width = cutUp(units);
  const squareWidth = square(width);
  const factor = degree == 3 ? BASE : SQUARE;
  const factorWidth = degree == 3 ? width : squareWidth;
  for (let place = 0; place < squareWidth + factorWidth - 1; place++)
    addTo(sums, id, exponent + place * LIMB_DIGITS, columnOfProduct(SQUARE, squareWidth, factor, factorWidth, place));
}

// These two fill BASE or SQUARE, and return how many limbs it has.

// @inline
function cutUp(units: i64): i32 {
  let width = 0;
  for (; abs(units) >= LIMB; units /= LIMB) store<i64>(BASE + (width++ << 3), units % LIMB);
  store<i64>(BASE + (width << 3), units);
  return width + 1;
}

// @inline
function square(width: i32): i32 {
  let carried: i64 = 0;
  let place = 0;
  for (; place < 2 * width - 1; place++) {
    const column = columnOfProduct(BASE, width, BASE, width, place) + carried;
    carried = column / LIMB;
    store<i64>(SQUARE + (place << 3), column - carried * LIMB);
  }
  store<i64>(SQUARE + (place << 3), carried);
  return place + i32(carried != 0);
}

/** The sum of the products of limbs whose places add up to `place`. */
// @inline
function columnOfProduct(a: usize, aWidth: i32, b: usize, bWidth: i32, place: i32): i64 {
  let sum: i64 = 0;
  for (let i = max(0, place - bWidth + 1); i <= min(place, aWidth - 1); i++) {
    sum += load<i64>(a + (i << 3)) * load<i64>(b + ((place - i) << 3));
  }
  return sum;
}
