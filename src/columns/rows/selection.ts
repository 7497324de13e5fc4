// Picking rows, by the kernel. Results are in scratch memory.
import { copyInto, taken } from '../../base/arrays.js';
import { HUGE, LIMB_STRIDE, LONG_LIMBS, Numbers } from '../numbers/numbers.js';
import { LIMB_BYTES } from '../../kernel/bindings.generated.js';
import { canSpare, heap, integersAt, isInKernel, kernel } from '../../kernel/instance.js';
import { isFromZero } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';

/** Copying an array in costs less than a loop in JavaScript, unless few of its items are wanted. */
function suitsKernel(array: ArrayBufferView, indexes: Int32Array): boolean {
  return indexes.length > 0 && (isInKernel(array) || array.byteLength <= 32 * indexes.length);
}

export function gatherBytes(from: Uint8Array, indexes: Int32Array): Uint8Array {
  if (!suitsKernel(from, indexes)) return taken(from, indexes);
  const out = scratch.address(indexes.length);
  kernel.gatherOnes(scratch.place(from), scratch.place(indexes), indexes.length, out);
  return new Uint8Array(heap().buffer, out, indexes.length);
}

export function gatherIntegers(from: Int32Array, indexes: Int32Array): Int32Array {
  const out = scratch.integers(indexes.length);
  if (from.length === 1) kernel.fillIntegers(out.byteOffset, out.length, from[0]);
  else if (suitsKernel(from, indexes))
    kernel.gatherFours(scratch.place(from), scratch.place(indexes), out.length, out.byteOffset);
  else for (let i = 0; i < out.length; i++) out[i] = from[indexes[i]];
  return out;
}

export function gatherDoubles(from: Float64Array, indexes: Int32Array): Float64Array {
  const out = scratch.doubles(indexes.length);
  if (from.length === 1) kernel.fillDoubles(out.byteOffset, out.length, from[0]);
  else if (suitsKernel(from, indexes))
    kernel.gatherEights(scratch.place(from), scratch.place(indexes), out.length, out.byteOffset);
  else for (let i = 0; i < out.length; i++) out[i] = from[indexes[i]];
  return out;
}

export function gatherSpans(from: Int32Array, rows: Int32Array): Int32Array {
  const out = scratch.integers(rows.length * 2);
  if (rows.length > 0) kernel.gatherEights(scratch.place(from), scratch.place(rows), rows.length, out.byteOffset);
  return out;
}

/** Each of `integers` plus `base`, as doubles. */
export function offsetBy(base: number, integers: Int32Array): Float64Array {
  const out = scratch.doubles(integers.length);
  kernel.offsetIntegers(scratch.place(integers), integers.length, base, out.byteOffset);
  return out;
}

/** An array of `length` with `values` at `indexes`, and elsewhere `filler` or else rubbish. */
export function scatter(values: Int32Array, indexes: Int32Array, length: number, filler?: number): Int32Array {
  const out = scratch.integers(length);
  if (filler !== undefined) kernel.fillIntegers(out.byteOffset, length, filler);
  if (indexes.length > 0)
    kernel.scatterFours(scratch.place(values), scratch.place(indexes), indexes.length, out.byteOffset);
  return out;
}

// Each of these gives those of `rows` that pass its test, and `rows` itself if all do.

export function rowsWithoutNaN(doubles: Float64Array, rows: Int32Array): Int32Array {
  if (rows.length === 0) return rows;
  const address = scratch.place(doubles);
  if (isFromZero(rows) && !kernel.hasNaN(address, rows.length)) return rows;
  return kept(rows, (...list) => kernel.keepNotNaN(address, ...list));
}

export function rowsWithText(spans: Int32Array, rows: Int32Array): Int32Array {
  return kept(rows, (...list) => kernel.keepNotEmpty(scratch.place(spans), ...list));
}

export function rowsWithByte(bytes: Uint8Array, wanted: number, rows: Int32Array): Int32Array {
  if (!isFromZero(rows)) return kept(rows, (...list) => kernel.keepEqual(scratch.place(bytes), ...list, wanted));
  const address = scratch.place(bytes);
  if (kernel.countEqual(address, rows.length, wanted) === rows.length) return rows;
  return kept(rows, (_, count, out) => kernel.listEqual(address, count, out, wanted));
}

export function countOfByte(bytes: Uint8Array, wanted: number): number {
  return kernel.countEqual(scratch.place(bytes), bytes.length, wanted);
}

function kept(rows: Int32Array, write: (rows: number, count: number, out: number) => number): Int32Array {
  if (rows.length === 0) return rows;
  const out = scratch.address(rows.length * 4);
  const count = write(scratch.place(rows), rows.length, out);
  return count === rows.length ? rows : integersAt(out, count);
}

export function gatherNumbers(from: Numbers, rows: Int32Array): Numbers {
  if (from.isShort)
    return Object.assign(new Numbers(gatherDoubles(from.units, rows), from.scale), { isComplete: from.isComplete });
  if (from.limbs.length === 0 || !canSpare(rows.length * LIMB_BYTES) || !suitsKernel(from.limbs, rows))
    return from.take(rows);
  const numbers = new Numbers(gatherDoubles(from.units, rows), from.scale);
  const { units } = numbers;
  const limbs = scratch.integers(rows.length * LIMB_STRIDE);
  const source = [scratch.place(from.limbs), scratch.place(rows)] as const;
  if (!kernel.gatherLimbs(units.byteOffset, rows.length, ...source, limbs.byteOffset)) return numbers;
  for (const row of from.decimals.size > 0 ? hugeRows(units) : []) {
    if (from.decimals.has(rows[row])) numbers.decimals.set(row, from.decimals.get(rows[row])!);
  }
  return Object.assign(numbers, { limbs, widest: from.widest });
}

/**
 * Puts all of `source` in `target` from `start` on, and grows that to hold it. Wide numbers become decimals, unless their
 * limbs last as long as `target`.
 */
export function putNumbers(target: Numbers, start: number, source: Numbers, doLimbsLast = false): void {
  const aligned = target.align(source);
  target.grow(start + source.length);
  copyInto(target.units, aligned.units, start);
  if (aligned.isShort) return;
  copyInto(target.reserveLimbs(), aligned.limbs.subarray(0, source.length * LIMB_STRIDE), start * LIMB_STRIDE);
  if (doLimbsLast) target.widest = Math.max(target.widest, aligned.widest);
  if (aligned.decimals.size === 0 && (doLimbsLast || aligned.widest === LONG_LIMBS)) return;
  for (const row of hugeRows(aligned.units)) {
    if (!doLimbsLast || aligned.decimals.has(row)) target.copy(start + row, aligned, row);
  }
}

function* hugeRows(units: Float64Array): Generator<number> {
  for (let row = units.indexOf(HUGE); row >= 0; row = units.indexOf(HUGE, row + 1)) yield row;
}
