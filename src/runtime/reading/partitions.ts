import { HELD_BYTES, type Range } from '../../formats/text/range-reader.js';

/** How a stretch of an input is cut into partitions. It depends on the input and the flags, never on the machine. */
export interface Cuts {
  start: number;
  /** Both are unknown for a stream, which is cut into pieces of `size` until it ends. */
  end?: number;
  count?: number;
  size: number;
}

/** Small enough that a partition's text and cells stay in the processor's cache. */
const SHARED_TABLE_BYTES = 2 ** 20;

export function cutsOf(start: number, end: number | undefined, isSeparate: boolean, count?: number): Cuts {
  const size = isSeparate ? HELD_BYTES : SHARED_TABLE_BYTES;
  if (end === undefined) return { start, size };
  if (count !== undefined) return { start, end, count, size: (end - start) / count };
  return { start, end, count: Math.max(Math.ceil((end - start) / size), 1), size };
}

export function rangeOf({ start, end = Infinity, count, size }: Cuts, index: number): Range {
  const cut = (at: number): number => (at === count ? end : Math.min(start + Math.floor(at * size), end));
  return { start: cut(index), end: cut(index + 1) };
}
