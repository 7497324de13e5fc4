// Numbers as they are serialised, in which a short row has no limbs. See docs/state-format.md.
import { copyInto } from '../../base/arrays.js';
import { LIMB_BYTES } from '../../kernel/bindings.generated.js';
import { canSpare, integersAt, kernel } from '../../kernel/instance.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import { Decimal } from '../../scalars/decimal.js';
import { copyLimbs, HUGE, LIMB_STRIDE, LONG, LONG_LIMBS, Numbers } from './numbers.js';
import { operand } from './results.js';

/** Either `huge` has every huge row's decimal, or it is empty and those rows are among the `limbs`. */
export interface Packed<Units = Float64Array, Limbs = Int32Array> {
  units: Units;
  scale: number;
  limbs: Limbs;
  huge: string[];
}

/** The limbs may be in scratch memory. */
export function packNumbers(numbers: Numbers): Packed {
  const { units, scale, length } = numbers;
  if (numbers.isShort) return { units, scale, limbs: new Int32Array(0), huge: [] };
  if (numbers.decimals.size === 0 && canSpare(2 * mostPacked(numbers)))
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
    if (canSpare(2 * length * LIMB_BYTES)) return withLimbs(numbers, scratch.place(limbs));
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
  const limbs = scratch.integers(numbers.length * LIMB_STRIDE);
  copyInto(limbs, numbers.limbs.subarray(0, limbs.length));
  const moved = numbers.with(numbers.units, limbs);
  const column = operand(moved);
  kernel.moveWideLimbs(column, allocate(kernel.measureWideLimbs(column)));
  return moved;
}

function mostPacked({ length, widest }: Numbers): number {
  return 4 * length * (widest + 2);
}

function packedLimbs(numbers: Numbers): Int32Array {
  const start = scratch.address(mostPacked(numbers));
  const end = withScratch(() => kernel.packLimbs(operand(numbers), start));
  if (end > start) scratch.trim(start, end);
  return integersAt(start, (end - start) / 4);
}

function withLimbs(numbers: Numbers, packed: number): Numbers {
  const limbs = scratch.integers(numbers.length * LIMB_STRIDE);
  const widest = kernel.unpackLimbs(scratch.place(numbers.units), numbers.length, packed, limbs.byteOffset);
  return Object.assign(numbers, { limbs, widest });
}
