import type { Grain } from '../../formats/splits.js';
import { HELD_BYTES } from '../../formats/text/range-reader.js';
import type { OpenInput } from '../../storage/sources/open.js';
import { BYTES_PER_WORKER } from '../threads/cores.js';

/** How finely inputs are cut, and how soon threads are worth starting. No answer depends on it. */
export interface Pace {
  /** Of a partition that is combined in its thread's table. If it is not given, it is fitted to the input. */
  partitionBytes?: number;
  /** A worker is started for each so many bytes of input. */
  bytesPerWorker: number;
  /** Whether the main thread lets the workers claim first, so that they take part however short the input is. */
  awaitsWorkers: boolean;
}

export const USUAL_PACE: Pace = { bytesPerWorker: BYTES_PER_WORKER, awaitsWorkers: false };

/** A batch of so many rows pays for the JavaScript around it, and its vectors stay in the processor's cache. */
const ROWS = { usual: 2 ** 17, least: 2 ** 11 };
/** With so many partitions, threads finish at nearly the same time. */
const FEWEST_PARTITIONS = 32;
const LEAST_BYTES = 2 ** 20;
const SEPARATE_BYTES = 4 * 2 ** 20;
/** The main thread holds a few partitions of a stream for each thread. */
const STREAMED_BYTES = 4 * 2 ** 20;
const SAMPLE_LINES = 64;

/** A partition that has a table of its own is large, to pay for the table. Custom aggregates may depend on its size. */
export function separateGrain(count?: number): Grain {
  return { bytes: SEPARATE_BYTES, count };
}

/** For partitions that share their thread's table. */
export function sharedGrain({ head, size = Infinity, content }: OpenInput, pace = USUAL_PACE): Grain {
  const line = lineBytesOf(head);
  const wanted = Math.min(line * ROWS.usual, size / FEWEST_PARTITIONS);
  const fitted = Math.min(
    Math.max(wanted, line * ROWS.least, LEAST_BYTES),
    'fd' in content ? HELD_BYTES : STREAMED_BYTES,
  );
  return { bytes: pace.partitionBytes ?? Math.floor(fitted) };
}

/** The mean length of the head's last lines. */
function lineBytesOf(head: Buffer): number {
  let [at, count] = [head.length, 0];
  for (; count < SAMPLE_LINES && at > 0; count++) at = head.lastIndexOf(0x0a, at - 1);
  return (head.length - at) / Math.max(count, 1);
}
