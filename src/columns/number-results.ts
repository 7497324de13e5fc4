// Runs the kernel's operations on columns of numbers, and has TypeScript work out the rows that they leave.
import { LIMB_BYTES, NumberColumnStruct } from '../kernel/bindings.generated.js';
import { integersAt } from '../kernel/instance.js';
import { scratch } from '../kernel/scratch.js';
import { readStruct, writeStruct } from '../kernel/structs.js';
import type { Rounded } from '../scalars/rounding.js';
import { LIMB_STRIDE, Numbers } from './numbers.js';

/** The address of a column as the kernel takes it. */
export function operand({ length, units, scale, limbs }: Numbers): number {
  const fields = { rows: length, units: scratch.place(units), scale, limbs: scratch.place(limbs) };
  return writeStruct(NumberColumnStruct, scratch.address(NumberColumnStruct.bytes), fields);
}

/** Has the kernel `fill` these units, which are in scratch memory. The rows that it has `left` are missing. */
export function filled(
  units: Float64Array,
  scale: number,
  fill: (result: number) => void,
): { numbers: Numbers; left: Int32Array } {
  const rows = units.length;
  const list = scratch.address(rows * 4);
  const result = scratch.address(NumberColumnStruct.bytes);
  const limbs = scratch.address(rows * LIMB_BYTES);
  fill(writeStruct(NumberColumnStruct, result, { rows, units: units.byteOffset, scale, limbs, list }));
  const { listed, long, missing } = readStruct(NumberColumnStruct, result);
  const numbers = new Numbers(units, scale, long > 0 ? integersAt(limbs, rows * LIMB_STRIDE) : undefined);
  numbers.isComplete = listed + missing === 0;
  return { numbers, left: integersAt(list, listed) };
}

/** As `filled`, with `exact` for each row that the kernel leaves. */
export function computed(
  units: Float64Array,
  scale: number,
  fill: (result: number) => void,
  exact: (row: number) => Rounded | null,
): Numbers {
  const { numbers, left } = filled(units, scale, fill);
  for (const row of left) numbers.set(row, exact(row));
  return numbers;
}
