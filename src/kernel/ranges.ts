// Lists of consecutive rows, and of zeros. They lie in the kernel's memory as far as can be, so that its loops need no
// copy of them.
import { integersAt, isInKernel, kernel } from './instance.js';

const MOST_PLACED = 2 ** 20;

const placed = kernel.allocate(4 * MOST_PLACED);
const placedZeros = kernel.allocate(4 * MOST_PLACED);
let filled = 0;
let cleared = 0;
let longer = new Int32Array(0);

/** The whole numbers from `start` up to `end`. The array is shared: never write to it. */
export function range(start: number, end: number): Int32Array {
  if (end > MOST_PLACED) return longRange(end).subarray(start, end);
  if (filled < end) kernel.countUp(placed, filled, (filled = end));
  return integersAt(placed + 4 * start, Math.max(end - start, 0));
}

/** Whether these are known to be all the rows from the first on. */
export function isFromZero(rows: Int32Array): boolean {
  return rows.byteOffset === placed && isInKernel(rows);
}

/** So many zeros. The array is shared: never write to it. */
export function zeros(length: number): Int32Array {
  if (length > MOST_PLACED) return new Int32Array(length);
  if (cleared < length) kernel.fillDoubles(placedZeros, (cleared = length + (length % 2)) / 2, 0);
  return integersAt(placedZeros, length);
}

function longRange(length: number): Int32Array {
  if (longer.length >= length) return longer;
  longer = new Int32Array(Math.max(length, longer.length * 2));
  for (let i = 0; i < longer.length; i++) longer[i] = i;
  return longer;
}

/** Calls `visit` with the numbers below `count`, in runs that stay in the processor's cache. */
export function inRuns(count: number, visit: (indexes: Int32Array) => void): void {
  for (let start = 0; start < count; start += 8192) visit(range(start, Math.min(start + 8192, count)));
}
