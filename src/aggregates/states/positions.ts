// Where rows stand in the input. Results are in scratch memory.
import { gatherDoubles } from '../../columns/selection.js';
import { sortStretches } from '../../columns/stretches.js';
import { scratch } from '../../kernel/scratch.js';

/** The positions of some rows of a batch, or saved ones moved on by `base`. */
export function positionsFrom(base: number, offsets: Int32Array | Float64Array): Float64Array {
  const positions = scratch.doubles(offsets.length);
  for (let i = 0; i < offsets.length; i++) positions[i] = base + offsets[i];
  return positions;
}

/** Sorts each key's stretch of `items` by position. */
export function sortByPosition(items: Int32Array, counts: Int32Array, positions: Float64Array): void {
  sortStretches(counts, gatherDoubles(positions, items), items);
}
