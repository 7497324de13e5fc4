// The cube or the fourth power of a number of four limbs, as doubles are, with no loop over limbs.
import { lowerLimb, remainderOf, upperLimb } from '../numbers/limbs';
import { denominationSlot, LIMB, Sums } from './denominations';
import { addInRun, carryRun, openRun } from './runs';

/** The number's limbs are `x`, and those of its square `s`. `exponent` is that of the power's lowest. */
export function addLongPower(sums: Sums, id: usize, exponent: i32, limbs: usize, degree: i32): void {
  const x0 = lowerLimb(load<i64>(limbs));
  const x1 = upperLimb(load<i64>(limbs));
  const x2 = lowerLimb(load<i64>(limbs + 8));
  const x3 = upperLimb(load<i64>(limbs + 8));
  const z0 = x0 * x0;
  const z1 = z0 / LIMB + 2 * x0 * x1;
  const z2 = z1 / LIMB + 2 * x0 * x2 + x1 * x1;
  const z3 = z2 / LIMB + 2 * (x0 * x3 + x1 * x2);
  const z4 = z3 / LIMB + 2 * x1 * x3 + x2 * x2;
  const z5 = z4 / LIMB + 2 * x2 * x3;
  const z6 = z5 / LIMB + x3 * x3;
  const s0 = remainderOf(z0);
  const s1 = remainderOf(z1);
  const s2 = remainderOf(z2);
  const s3 = remainderOf(z3);
  const s4 = remainderOf(z4);
  const s5 = remainderOf(z5);
  const s6 = remainderOf(z6);
  const s7 = z6 / LIMB;

  const length = 4 * degree - 1;
  const run = denominationSlot(exponent);
  openRun(sums, exponent, length);
  if (degree == 3) {
    let overflow = addInRun(run, 0, id, s0 * x0);
    overflow |= addInRun(run, 1, id, s0 * x1 + s1 * x0);
    overflow |= addInRun(run, 2, id, s0 * x2 + s1 * x1 + s2 * x0);
    overflow |= addInRun(run, 3, id, s0 * x3 + s1 * x2 + s2 * x1 + s3 * x0);
    overflow |= addInRun(run, 4, id, s1 * x3 + s2 * x2 + s3 * x1 + s4 * x0);
    overflow |= addInRun(run, 5, id, s2 * x3 + s3 * x2 + s4 * x1 + s5 * x0);
    overflow |= addInRun(run, 6, id, s3 * x3 + s4 * x2 + s5 * x1 + s6 * x0);
    overflow |= addInRun(run, 7, id, s4 * x3 + s5 * x2 + s6 * x1 + s7 * x0);
    overflow |= addInRun(run, 8, id, s5 * x3 + s6 * x2 + s7 * x1);
    overflow |= addInRun(run, 9, id, s6 * x3 + s7 * x2);
    overflow |= addInRun(run, 10, id, s7 * x3);
    if (overflow < 0) carryRun(sums, id, exponent, length);
  } else {
    let overflow = addInRun(run, 0, id, s0 * s0);
    overflow |= addInRun(run, 1, id, 2 * s0 * s1);
    overflow |= addInRun(run, 2, id, 2 * s0 * s2 + s1 * s1);
    overflow |= addInRun(run, 3, id, 2 * (s0 * s3 + s1 * s2));
    overflow |= addInRun(run, 4, id, 2 * (s0 * s4 + s1 * s3) + s2 * s2);
    overflow |= addInRun(run, 5, id, 2 * (s0 * s5 + s1 * s4 + s2 * s3));
    overflow |= addInRun(run, 6, id, 2 * (s0 * s6 + s1 * s5 + s2 * s4) + s3 * s3);
    overflow |= addInRun(run, 7, id, 2 * (s0 * s7 + s1 * s6 + s2 * s5 + s3 * s4));
    overflow |= addInRun(run, 8, id, 2 * (s1 * s7 + s2 * s6 + s3 * s5) + s4 * s4);
    overflow |= addInRun(run, 9, id, 2 * (s2 * s7 + s3 * s6 + s4 * s5));
    overflow |= addInRun(run, 10, id, 2 * (s3 * s7 + s4 * s6) + s5 * s5);
    overflow |= addInRun(run, 11, id, 2 * (s4 * s7 + s5 * s6));
    overflow |= addInRun(run, 12, id, 2 * s5 * s7 + s6 * s6);
    overflow |= addInRun(run, 13, id, 2 * s6 * s7);
    overflow |= addInRun(run, 14, id, s7 * s7);
    if (overflow < 0) carryRun(sums, id, exponent, length);
  }
}
