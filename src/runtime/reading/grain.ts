import type { Grain } from '../../formats/splits.js';
import { HELD_BYTES } from '../../formats/text/range-reader.js';

/** Small enough that a partition's text and cells stay in the processor's cache. */
const SHARED_TABLE_BYTES = 2 ** 20;

/** How large partitions should be. One that has a table of its own is larger, to pay for the table. */
export function grainOf(isSeparate: boolean, count?: number): Grain {
  return { bytes: isSeparate ? HELD_BYTES : SHARED_TABLE_BYTES, count };
}
