import type { Holding } from '../../kernel/holding.js';
import { kernel } from '../../kernel/instance.js';

/** Decodes levels or codes. See kernel/assembly/binary/runs.ts. */
export function wordsOfRuns(runs: Uint8Array, bits: number, count: number, memory: Holding): Uint32Array {
  const words = memory.words(count);
  if (bits === 0) return words.fill(0);
  const start = memory.place(runs);
  if (bits > 32 || !kernel.decodeRuns(start, start + runs.length, bits, count, words.byteOffset))
    throw new Error('a page is too short');
  return words;
}
