import { heap } from '../../src/kernel/instance.js';
import { scratch, withScratch } from '../../src/kernel/scratch.js';

/**
 * How many blocks this thread's kernel has allocated. AssemblyScript lays them end to end, each after a word that holds
 * its size, with the lowest bit set if it is free. The scratch arena is the first, and one of no size is the last.
 */
export function kernelBlocks() {
  const memory = heap();
  let count = 0;
  let at = withScratch(() => scratch.address(0)) - 4;
  for (let word; (word = memory.readUInt32LE(at)) >= 4; at += 4 + (word & ~3)) count += 1 - (word & 1);
  return count;
}
