// Numbers as they are serialised, in which a short row has no limbs. See docs/state-format.md.
import { copyInto } from '../../base/arrays.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { Decimal } from '../../scalars/decimal.js';
import { copyLimbs, HUGE, LIMB_STRIDE, LONG, LONG_LIMBS, MOST_PLACED_ROWS, Numbers } from './numbers.js';
import { operand } from './results.js';

/** Either `huge` has every huge row's decimal, or it is empty and those rows are among the `limbs`. */
export interface Packed {
  units: Float64Array;
  scale: number;
  limbs: Int32Array;
  huge: string[];
}

/** The limbs may be in scratch memory. */
export function packNumbers(numbers: Numbers): Packed {
  const { units, scale, length } = numbers;
  if (numbers.isShort) return { units, scale, limbs: new Int32Array(0), huge: [] };
  if (numbers.decimals.size === 0 && length * numbers.widest <= MOST_PLACED_ROWS * LONG_LIMBS)
    return { units, scale, limbs: packedLimbs(numbers), huge: [] };

  const limbs = new Int32Array(length * LIMB_STRIDE);
  const huge: string[] = [];
  let count = 0;
  for (let row = 0; row < length; row++) {
    if (units[row] === HUGE) huge.push(numbers.at(row)!.toString());
    if (units[row] === LONG) copyLimbs(limbs, count++, numbers.limbs, row);
  }
  return { units, scale, limbs: limbs.subarray(0, count * LIMB_STRIDE), huge };
}

/** The result is in what it is given, or in scratch memory. */
export function unpackNumbers({ units, scale, limbs, huge }: Packed): Numbers {
  const { length } = units;
  const numbers = new Numbers(units, scale);
  if (huge.length === 0) {
    if (limbs.length === 0) return numbers;
    if (units.includes(HUGE)) return withLimbs(numbers, scratch.place(limbs));
    if (limbs.length === length * LIMB_STRIDE) return new Numbers(units, scale, limbs);
    if (length <= MOST_PLACED_ROWS) return withLimbs(numbers, scratch.place(limbs));
  }

  const all = numbers.reserveLimbs();
  for (let row = 0, count = 0; row < length; row++) {
    if (units[row] === HUGE) numbers.decimals.set(row, Decimal.parse(huge[numbers.decimals.size]));
    if (units[row] === LONG) copyLimbs(all, row, limbs, count++);
  }
  return numbers;
}

/** The same numbers in scratch memory, but for the limbs of the wide ones, which go where `allocate` says. */
export function withWideLimbsIn(numbers: Numbers, allocate: (size: number) => number): Numbers {
  if (numbers.widest <= LONG_LIMBS) return numbers;
  const packed = packedLimbs(numbers);
  const kept = integersAt(allocate(packed.byteLength), packed.length);
  copyInto(kept, packed);
  return withLimbs(new Numbers(numbers.units, numbers.scale, undefined, numbers.decimals), kept.byteOffset);
}

function packedLimbs(numbers: Numbers): Int32Array {
  const column = operand(numbers);
  const start = scratch.address(4 * numbers.length * (numbers.widest + 2));
  const end = kernel.packLimbs(column, start);
  scratch.trim(start, end + 1);
  return integersAt(start, (end - start) / 4);
}

function withLimbs(numbers: Numbers, packed: number): Numbers {
  const limbs = scratch.integers(numbers.length * LIMB_STRIDE);
  const widest = kernel.unpackLimbs(scratch.place(numbers.units), numbers.length, packed, limbs.byteOffset);
  return Object.assign(numbers, { limbs, widest });
}
