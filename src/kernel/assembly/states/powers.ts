// Adds the cubes or fourth powers of a column of numbers to denominations, by long multiplication of their limbs.
import { HUGE, limbsAt, LONG, NumberColumn, unitsAt } from '../numbers/column';
import { limbAt, placeOf } from '../numbers/limbs';
import { itemAt } from '../selection/selection';
import { addTo, indexDenominations, LIMB, LIMB_DIGITS, Sums } from './denominations';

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
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(rows, i);
    const units = unitsAt(values, row);
    if (units == HUGE) {
      store<usize>(list + (listed++ << 2), row);
      continue;
    }
    const width = units == LONG ? copyLimbs(limbsAt(values, row)) : cutUp(i64(units));
    const exponent = degree * (units == LONG ? placeOf(limbsAt(values, row)) * LIMB_DIGITS : -values.scale);
    const squareWidth = square(width);
    const factor = degree == 3 ? BASE : SQUARE;
    const factorWidth = degree == 3 ? width : squareWidth;
    for (let place = 0; place < squareWidth + factorWidth - 1; place++) {
      const column = columnOfProduct(SQUARE, squareWidth, factor, factorWidth, place);
      addTo(sums, itemAt(ids, row), exponent + place * LIMB_DIGITS, column);
    }
  }
  return listed;
}

// These three fill BASE or SQUARE, and return how many limbs it has.

// @inline
function cutUp(units: i64): i32 {
  let width = 0;
  for (; abs(units) >= LIMB; units /= LIMB) store<i64>(BASE + (width++ << 3), units % LIMB);
  store<i64>(BASE + (width << 3), units);
  return width + 1;
}

function copyLimbs(limbs: usize): i32 {
  let width = 4;
  while (width > 1 && limbAt(limbs, width - 1) == 0) width--;
  for (let place = 0; place < width; place++) store<i64>(BASE + (place << 3), limbAt(limbs, place));
  return width;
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
