// Dividing keys by the bits of their hashes. Results are in scratch memory.
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { Buckets } from '../rows/buckets.js';

/** Rows are reordered only among so many neighbours, whose cells fit the processor's cache. */
const WINDOW = 4096;

/** The `bits` bits of each hash that follow the first `skipped`. */
export function bitsOf(hashes: Int32Array, skipped: number, bits: number): Int32Array {
  const out = scratch.integers(hashes.length);
  kernel.cutHashes(hashes.byteOffset, hashes.length, skipped, bits, 0, out.byteOffset);
  return out;
}

/** The rows in runs whose hashes begin with the same `bits` bits. */
export function inClusters(hashes: Int32Array, bits: number): Int32Array {
  const clusters = scratch.integers(hashes.length);
  let count = 0;
  for (let start = 0; start < hashes.length; start += WINDOW, count += 2 ** bits) {
    const length = Math.min(WINDOW, hashes.length - start);
    kernel.cutHashes(hashes.byteOffset + 4 * start, length, 0, bits, count, clusters.byteOffset + 4 * start);
  }
  return Buckets.ofIndexes(clusters, count).items;
}
