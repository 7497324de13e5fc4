// Adds the cubes or fourth powers of a column of numbers to denominations, by long multiplication of their limbs.
import { HUGE, limbsAt, LONG, NumberColumn, unitsAt } from '../numbers/column';
import { placeOf, remainderOf } from '../numbers/limbs';
import { itemAt } from '../selection/selection';
import { denominationSlot, indexDenominations, LIMB, LIMB_DIGITS, Sums } from './denominations';
import { addLongPower } from './long-powers';
import { addInRun, carryRun, openRun } from './runs';

const LIMBS = memory.data(16, 8);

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
    const limbs = limbsAt(values, row);
    if (abs(units) < f64(LIMB)) addPowerOfLimb(sums, id, exponent, i64(units), degree);
    else if (abs(units) < f64(LIMB * LIMB)) addPowerOfTwoLimbs(sums, id, exponent, i64(units), degree);
    else if (units == LONG) addLongPower(sums, id, degree * placeOf(limbs) * LIMB_DIGITS, limbs, degree);
    else if (units != HUGE) addPowerOfThreeLimbs(sums, id, exponent, i64(units), degree);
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

/** The square's limbs are `s`. */
function addPowerOfTwoLimbs(sums: Sums, id: usize, exponent: i32, units: i64, degree: i32): void {
  const x1 = units / LIMB;
  const x0 = units - x1 * LIMB;
  const z0 = x0 * x0;
  const z1 = z0 / LIMB + 2 * x0 * x1;
  const z2 = z1 / LIMB + x1 * x1;
  const s0 = remainderOf(z0);
  const s1 = remainderOf(z1);
  const s2 = remainderOf(z2);
  const s3 = z2 / LIMB;

  const length = 2 * degree - 1;
  const run = denominationSlot(exponent);
  openRun(sums, exponent, length);
  if (degree == 3) {
    let overflow = addInRun(run, 0, id, s0 * x0);
    overflow |= addInRun(run, 1, id, s0 * x1 + s1 * x0);
    overflow |= addInRun(run, 2, id, s1 * x1 + s2 * x0);
    overflow |= addInRun(run, 3, id, s2 * x1 + s3 * x0);
    overflow |= addInRun(run, 4, id, s3 * x1);
    if (overflow < 0) carryRun(sums, id, exponent, length);
  } else {
    let overflow = addInRun(run, 0, id, s0 * s0);
    overflow |= addInRun(run, 1, id, 2 * s0 * s1);
    overflow |= addInRun(run, 2, id, 2 * s0 * s2 + s1 * s1);
    overflow |= addInRun(run, 3, id, 2 * (s0 * s3 + s1 * s2));
    overflow |= addInRun(run, 4, id, 2 * s1 * s3 + s2 * s2);
    overflow |= addInRun(run, 5, id, 2 * s2 * s3);
    overflow |= addInRun(run, 6, id, s3 * s3);
    if (overflow < 0) carryRun(sums, id, exponent, length);
  }
}

/** A short number has three at most, and goes as a long one whose last is zero. */
function addPowerOfThreeLimbs(sums: Sums, id: usize, exponent: i32, units: i64, degree: i32): void {
  store<i32>(LIMBS, i32(units % LIMB));
  store<i32>(LIMBS, i32((units / LIMB) % LIMB), 4);
  store<i32>(LIMBS, i32(units / (LIMB * LIMB)), 8);
  addLongPower(sums, id, exponent, LIMBS, degree);
}
