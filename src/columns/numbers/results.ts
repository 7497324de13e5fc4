// Runs the kernel's operations on columns of numbers, and has TypeScript work out the rows that they leave.
import { LIMB_BYTES, NumberColumnStruct } from '../../kernel/bindings.generated.js';
import { integersAt } from '../../kernel/instance.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import { readStruct, writeStruct } from '../../kernel/structs.js';
import type { Rounded } from '../../scalars/rounding.js';
import { LIMB_STRIDE, LONG_LIMBS, Numbers } from './numbers.js';

/** The address of a column as the kernel takes it. */
export function operand({ length, units, scale, limbs, widest }: Numbers, pool = 0): number {
  const fields = { rows: length, units: scratch.place(units), scale, limbs: scratch.place(limbs), widest, pool };
  return writeStruct(NumberColumnStruct, scratch.address(NumberColumnStruct.bytes), fields);
}

/** Where a result goes: its units, which are in scratch memory, and how many limbs a row may have on average. */
export interface Room {
  units: Float64Array;
  scale?: number;
  wideLimbs?: number;
}

/** Has the kernel `fill` a result. The rows that it has `left` are missing. */
export function filled(room: Room, fill: (result: number) => void): { numbers: Numbers; left: Int32Array } {
  const { units, scale = 0, wideLimbs = 0 } = room;
  const rows = units.length;
  const result = scratch.address(NumberColumnStruct.bytes);
  const list = scratch.address(rows * 4);
  const limbs = scratch.address(rows * LIMB_BYTES);
  const pool = scratch.address(rows * wideLimbs * 4);
  const buffers = { units: units.byteOffset, limbs, list, pool, poolEnd: pool + rows * wideLimbs * 4 };
  withScratch(() => fill(writeStruct(NumberColumnStruct, result, { rows, scale, widest: LONG_LIMBS, ...buffers })));
  const { listed, long, missing, widest, pool: poolEnd } = readStruct(NumberColumnStruct, result);
  scratch.trim(pool, poolEnd);
  if (long === 0) scratch.trim(limbs, limbs);
  const numbers = new Numbers(units, scale, long > 0 ? integersAt(limbs, rows * LIMB_STRIDE) : undefined);
  numbers.widest = widest;
  numbers.isComplete = listed + missing === 0;
  return { numbers, left: integersAt(list, listed) };
}

/** As `filled`, with `exact` for each row that the kernel leaves. */
export function computed(room: Room, fill: (result: number) => void, exact: (row: number) => Rounded | null): Numbers {
  const { numbers, left } = filled(room, fill);
  for (const row of left) numbers.set(row, exact(row));
  return numbers;
}
