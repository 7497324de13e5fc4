import type { Grain } from '../../formats/splits.js';
import { HELD_BYTES } from '../../formats/text/range-reader.js';

/** How finely inputs are cut, and how soon threads are worth starting. No answer depends on it. */
export interface Pace {
  /** Of a partition that is combined in its thread's table. */
  partitionBytes: number;
  /** A worker is started for each so many bytes of input. */
  bytesPerWorker: number;
  /** Whether the main thread lets the workers claim first, so that they take part however short the input is. */
  awaitsWorkers: boolean;
}

/**
 * A partition's text and cells stay in the processor's cache. A worker takes about as long to start as the main thread
 * takes to read its bytes.
 */
export const USUAL_PACE: Pace = { partitionBytes: 2 ** 20, bytesPerWorker: 16 * 2 ** 20, awaitsWorkers: false };

/** A partition that has a table of its own is larger, to pay for the table. */
export function grainOf(isSeparate: boolean, count?: number, pace = USUAL_PACE): Grain {
  return { bytes: isSeparate ? HELD_BYTES : pace.partitionBytes, count };
}
