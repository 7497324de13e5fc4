// Numbers as they are serialised: only the long rows have limbs, and the huge ones are decimals in text.
import { integersAt, isInKernel, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { Decimal } from '../../scalars/decimal.js';
import { copyLimbs, HUGE, LIMB_STRIDE, LONG, LONG_LIMBS, MOST_PLACED_ROWS, Numbers } from './numbers.js';

export interface Packed {
  units: Float64Array;
  scale: number;
  limbs: Int32Array;
  huge: string[];
}

/** The limbs may be in scratch memory. */
export function packNumbers(numbers: Numbers): Packed {
  const { units, scale, length, limbs: all } = numbers;
  if (numbers.isShort || length === 0) return { units, scale, limbs: new Int32Array(0), huge: [] };
  const mayBeHuge = numbers.decimals.size > 0 || numbers.widest > LONG_LIMBS;
  if (!mayBeHuge && isInKernel(all) && length <= MOST_PLACED_ROWS) {
    const out = scratch.integers(length * LIMB_STRIDE).byteOffset;
    const count = kernel.packLimbs(scratch.place(units), length, all.byteOffset, out);
    return { units, scale, limbs: integersAt(out, count * LIMB_STRIDE), huge: [] };
  }

  const limbs = new Int32Array(length * LIMB_STRIDE);
  const huge: string[] = [];
  let count = 0;
  for (let row = 0; row < length; row++) {
    if (units[row] === HUGE) huge.push(numbers.at(row)!.toString());
    if (units[row] === LONG) copyLimbs(limbs, count++, all, row);
  }
  return { units, scale, limbs: limbs.subarray(0, count * LIMB_STRIDE), huge };
}

/** The result is in what it is given, or in scratch memory. */
export function unpackNumbers({ units, scale, limbs, huge }: Packed): Numbers {
  const { length } = units;
  if (limbs.length === 0 && huge.length === 0) return new Numbers(units, scale);
  if (limbs.length === length * LIMB_STRIDE) return new Numbers(units, scale, limbs);
  if (huge.length === 0 && length <= MOST_PLACED_ROWS) {
    const all = scratch.integers(length * LIMB_STRIDE);
    kernel.unpackLimbs(scratch.place(units), length, scratch.place(limbs), all.byteOffset);
    return new Numbers(units, scale, all);
  }

  const numbers = new Numbers(units, scale);
  const all = numbers.reserveLimbs();
  for (let row = 0, count = 0; row < length; row++) {
    if (units[row] === HUGE) numbers.decimals.set(row, Decimal.parse(huge[numbers.decimals.size]));
    if (units[row] === LONG) copyLimbs(all, row, limbs, count++);
  }
  return numbers;
}
