// Kernel memory for the length of one synchronous job, such as a batch. It is not zeroed.
import { copyInto } from '../base/arrays.js';
import { bytesAt, doublesAt, integersAt, isInKernel, kernel } from './instance.js';

const ARENA_BYTES = 16 * 2 ** 20;
/** V8 keeps so small an array without a buffer, and is slow to make one for it. */
const SMALL_BYTES = 64;

const arena = kernel.allocate(ARENA_BYTES);
let used = 0;
/** What did not fit in the arena. */
const overflow: number[] = [];
/** For the innermost job: what must forget its memory. */
let forgetters: (() => void)[] | undefined;

/** Runs `job`, then takes back all the scratch memory that it used. Nothing that it returns may point there. */
export function withScratch<T>(job: () => T): T {
  const usedBefore = used;
  const overflowBefore = overflow.length;
  const outer = forgetters;
  const own: (() => void)[] = (forgetters = []);
  try {
    return job();
  } finally {
    forgetters = outer;
    for (const forget of own) forget();
    used = usedBefore;
    for (const address of overflow.splice(overflowBefore)) kernel.release(address);
  }
}

/** For a cache of something in scratch memory, whose owner may outlive the job that is running. */
export function whenScratchEnds(forget: () => void): void {
  forgetters?.push(forget);
}

/** The kernel may write a vector past the end of a buffer. */
function padded(size: number): number {
  return Math.ceil(size / 16) * 16 + 16;
}

function address(size: number): number {
  const start = used;
  if (start + padded(size) > ARENA_BYTES) {
    overflow.push(kernel.allocate(size));
    return overflow[overflow.length - 1];
  }
  used += padded(size);
  return arena + start;
}

export const scratch = {
  address,
  bytes: (length: number): Buffer => bytesAt(address(length), length),
  integers: (length: number): Int32Array => integersAt(address(length * 4), length),
  doubles: (length: number): Float64Array => doublesAt(address(length * 8), length),

  /** Gives back the unused end of the latest allocation, which starts at `start`. */
  trim(start: number, end: number): void {
    if (overflow.at(-1) !== start) used = padded(end - arena);
    else if (end === start) kernel.release(overflow.pop()!);
  },

  /** The address of an array's items, which are copied in unless they are there already. */
  place(array: ArrayBufferView): number {
    if (isInKernel(array)) return array.byteOffset;
    const isSmall = array instanceof Int32Array && array.byteLength <= SMALL_BYTES;
    const copy = integersAt(address(array.byteLength), isSmall ? array.length : 0);
    if (isSmall) copy.set(array);
    else copyInto(copy, array);
    return copy.byteOffset;
  },
};
