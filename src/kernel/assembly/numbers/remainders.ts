// The second tier of remainders, for long numbers such as ids and counts of nanoseconds.
import { isShort } from './arithmetic';
import { leave, limbsAt, LONG, markMissing, NumberColumn, setUnits, unitsAt } from './column';
import { limbAt, placeOf } from './limbs';
import { nearestPower } from './pairs';

const BASE: i64 = 10_000_000;

/** Works out the rows that `remainderUnits` marked. It leaves all but long numbers with no more places than the result. */
export function finishRemainders(a: NumberColumn, b: NumberColumn, result: NumberColumn): void {
  const factor = nearestPower(result.scale - b.scale);
  for (let row: usize = 0; row < result.rows; row++) {
    if (isShort(unitsAt(result, row))) continue;
    const divisor = unitsAt(b, row) * factor;
    const limbs = limbsAt(a, row);
    if (isNaN(unitsAt(a, row)) || isNaN(divisor) || divisor == 0) markMissing(result, row);
    else if (unitsAt(a, row) != LONG || !isShort(divisor)) leave(result, row);
    else if (7 * placeOf(limbs) + result.scale < 0) leave(result, row);
    else setUnits(result, row, f64(remainderOfLimbs(limbs, 7 * placeOf(limbs) + result.scale, i64(abs(divisor)))));
  }
}

/** Of four limbs followed by so many zeros. */
// @inline
function remainderOfLimbs(limbs: usize, zeros: i32, divisor: i64): i64 {
  let rest = (limbAt(limbs, 3) * BASE + limbAt(limbs, 2)) % divisor;
  rest = (shifted(rest, divisor) + limbAt(limbs, 1)) % divisor;
  rest = (shifted(rest, divisor) + limbAt(limbs, 0)) % divisor;
  for (; zeros > 0; zeros--) rest = (rest * 10) % divisor;
  return rest;
}

/** `rest * BASE`, less a multiple of the divisor that keeps its sign. The product may overflow, as the difference does not. */
// @inline
function shifted(rest: i64, divisor: i64): i64 {
  return rest * BASE - i64(((f64(rest) * f64(BASE)) / f64(divisor)) * (1 - 1e-12)) * divisor;
}
