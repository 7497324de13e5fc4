// Dividing keys by the bits of their hashes. Results are in scratch memory.
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';

/** The `bits` bits of each hash that follow the first `skipped`. */
export function bitsOf(hashes: Int32Array, skipped: number, bits: number): Int32Array {
  const out = scratch.integers(hashes.length);
  kernel.cutHashes(hashes.byteOffset, hashes.length, skipped, bits, out.byteOffset);
  return out;
}
